#include "engine/io/importer/robots/mjcf/mjcf.h"

#include "engine/io/importer/robots/mjcf/bodies.h"
#include "engine/io/importer/robots/mjcf/contacts.h"
#include "engine/io/importer/robots/mjcf/equalities.h"
#include "engine/io/importer/robots/mjcf/includes.h"
#include "engine/io/importer/robots/mjcf/keyframes.h"

namespace orrery::robots::mjcf {
namespace {

LeftOut::Subset mjcfSubset() {
    const std::string pose = " pos quat axisangle xyaxes zaxis euler";
    const std::string actuator =
        "class joint jointinparent tendon gear ctrlrange ctrllimited forcerange forcelimited group";
    return {
        {"mujoco", "model"},
        {"compiler", "angle eulerseq coordinate autolimits assetdir meshdir texturedir strippath inertiafromgeom "
                     "inertiagrouprange exactmeshinertia boundmass boundinertia balanceinertia settotalmass"},
        {"option", "gravity"},
        {"flag", "gravity constraint contact equality limit frictionloss filterparent actuation passive spring damper"},
        {"size", "*"},
        {"statistic", "*"},
        {"default", "class"},
        {"asset", ""},
        {"mesh", "class file content_type vertex face scale refpos refquat inertia"},
        {"texture", "type file content_type builtin rgb1 rgb2 width height"},
        {"material", "class rgba texture texrepeat texuniform emission shininess metallic roughness"},
        {"layer", "texture role"},
        {"worldbody", "childclass"},
        {"body", "childclass mocap gravcomp" + pose},
        {"frame", "childclass" + pose},
        {"inertial", "mass diaginertia fullinertia" + pose},
        {"freejoint", "group"},
        {"joint", "class type group pos axis range limited ref springref stiffness damping armature frictionloss "
                  "actuatorfrcrange actuatorfrclimited joint1 joint2 polycoef active"},
        {"geom",
         "class type size fromto mesh mass density material rgba group contype conaffinity condim friction" + pose},
        {"site", "class group" + pose},
        {"contact", ""},
        {"exclude", "body1 body2"},
        {"pair", "class geom1 geom2"},
        {"equality", "active"},
        {"connect", "class active body1 body2 site1 site2 anchor"},
        {"weld", "class active body1 body2 site1 site2 anchor relpose"},
        {"tendon", "*"},
        {"actuator", ""},
        {"motor", actuator},
        {"position", actuator + " kp kv dampratio inheritrange"},
        {"intvelocity", actuator + " kp kv dampratio"},
        {"velocity", actuator + " kv"},
        {"general", actuator + " gaintype gainprm biastype biasprm"},
        {"keyframe", ""},
        {"key", "time qpos ctrl"}};
}

} // namespace

Robot readMjcf(Element& root, XmlFiles& files, Resources& resources, LeftOut& leftOut) {
    spliceIncludes(root, files);
    Model model(root, leftOut);
    readBodies(model, resources);
    filterContacts(model);
    readEqualities(model);
    readKeyframes(model, readActuators(model));
    model.robot.gravity =
        model.isEnabled("gravity") ? Entry(root.all("option")).vector("gravity", {0, 0, -9.81}) : Vec3(0);
    model.robot.frictionRule = Combine::Maximum;
    leftOut.addUnread(root, mjcfSubset());
    return std::move(model.robot);
}

} // namespace orrery::robots::mjcf
