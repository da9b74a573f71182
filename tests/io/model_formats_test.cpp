#include "engine/io/opening/opening.h"
#include "engine/scene/attributes/clip.h"
#include "engine/scene/attributes/deformation.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/maps.h"
#include "engine/scene/attributes/material.h"
#include "engine/scene/attributes/optics.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/clips.h"
#include "engine/timeline/surfaces.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/suite.h"

#include <QDirIterator>

#include <algorithm>
#include <numbers>

namespace orrery::test {
namespace {

const QString samples = "/usr/share/assimp/models/";

Scene sample(const QString& name) {
    return must(openScene(samples + name)).scene;
}

const Node& nodeAt(const Scene& scene, std::string_view path) {
    return scene.node(idIn(scene, path));
}

Bounds boundsAt(const Scene& scene, double time, std::string_view path = {}) {
    Played played(scene);
    return visibleExtent(played.at(time).tableau, path.empty() ? noIndex : played.occurrence(path)).bounds;
}

Vec3 aimAt(const Scene& scene, std::string_view path, double time) {
    return Played(scene).rotation(path, time) * Vec3(0, 0, -1);
}

std::vector<std::string> namesIn(const Scene& scene) {
    std::vector<std::string> names;
    scene.nodes().forEach([&](const Node& node) { names.push_back(node.name); });
    std::ranges::sort(names);
    return names;
}

/// In centimetres with Z up. `objects` and `links` may use the triangle 10, whose corners are 1 m along each axis.
std::string fbxText(std::string_view objects, std::string_view links) {
    return fmt::format(R"(; FBX 7.4.0 project file
FBXHeaderExtension: {{ FBXVersion: 7400
}}
GlobalSettings: {{ Properties70: {{
    P: "UpAxis", "int", "Integer", "",2
    P: "FrontAxis", "int", "Integer", "",1
    P: "FrontAxisSign", "int", "Integer", "",-1
    P: "UnitScaleFactor", "double", "Number", "",1
}} }}
Objects: {{
    Geometry: 10, "Geometry::", "Mesh" {{ Vertices: *9 {{ a: 100,0,0,0,100,0,0,0,100 }}
        PolygonVertexIndex: *3 {{ a: 0,1,-3 }}
    }}
    {}
}}
Connections: {{
    {}
}}
)",
                       objects, links);
}

/// A clip of one second, in which one number of an object goes from 0 to `end`. It takes four IDs from `id` on.
std::pair<std::string, std::string> fbxClip(int id, std::string_view name, int object, std::string_view property,
                                            std::string_view component, double end) {
    return {
        fmt::format(R"(AnimationStack: {0}, "AnimStack::{4}", "" {{
                    Properties70: {{ P: "LocalStop", "KTime", "Time", "",46186158000
                }} }}
                AnimationLayer: {1}, "AnimLayer::", "" {{ }}
                AnimationCurveNode: {2}, "AnimCurveNode::", "" {{ }}
                AnimationCurve: {3}, "AnimCurve::", "" {{ KeyTime: *2 {{ a: 0,46186158000 }}
                    KeyValueFloat: *2 {{ a: 0,{5} }}
                }}
                )",
                    id, id + 1, id + 2, id + 3, name, end),
        fmt::format("C: \"OO\",{1},{0}\nC: \"OO\",{2},{1}\nC: \"OP\",{2},{4},\"{5}\"\nC: \"OP\",{3},{2},\"d|{6}\"\n",
                    id, id + 1, id + 2, id + 3, object, property, component)};
}

std::string colladaTriangle(std::string_view id, std::string_view corners) {
    return fmt::format(R"(<geometry id='{0}' name='{0}'><mesh>
        <source id='{0}-p'><float_array id='{0}-a' count='9'>{1}</float_array><technique_common>
            <accessor source='#{0}-a' count='3' stride='3'><param name='X'/><param name='Y'/><param name='Z'/>
            </accessor></technique_common></source>
        <vertices id='{0}-v'><input semantic='POSITION' source='#{0}-p'/></vertices>
        <triangles count='1'><input semantic='VERTEX' source='#{0}-v' offset='0'/><p>0 1 2</p></triangles>
        </mesh></geometry>)",
                       id, corners);
}

/// Two pixels of a TGA file, each as blue, green, red and alpha.
std::string tga(std::string_view pixels) {
    return std::string("\0\0\2\0\0\0\0\0\0\0\0\0\2\0\1\0\x20\x08", 18).append(pixels);
}

} // namespace

class ModelFormatsTest : public QObject {
    Q_OBJECT

    ScratchFolder folder_;

    Scene open(const QString& name, std::string_view text, const ImportOptions& options = {}) const {
        return must(openScene(folder_.write(name, text), options)).scene;
    }

private slots:
    void anFbxNodeSwingsAboutItsPivotInEachClip() {
        const auto [turn, turnLinks] = fbxClip(20, "Turn", 1, "Lcl Rotation", "Z", 90);
        const auto [slide, slideLinks] = fbxClip(30, "Slide", 1, "Lcl Translation", "X", 300);
        const Scene scene =
            open("door.fbx", fbxText(R"(Model: 1, "Model::Дверь", "Mesh" { Properties70: {
                P: "RotationPivot", "Vector3D", "Vector", "",200,0,0
                P: "GeometricTranslation", "Vector3D", "Vector", "",0,0,50
            } }
            Model: 2, "Model::Knob", "Mesh" { }
            )" + turn + slide,
                                     "C: \"OO\",1,0\nC: \"OO\",2,1\nC: \"OO\",10,1\n" + turnLinks + slideLinks));

        QCOMPARE(namesIn(scene), (std::vector<std::string>{"Knob", "Slide", "Turn", "door", "Дверь"}));
        VERIFY_NEAR(boundsAt(scene, 0).min, Vec3(0, 0.5, -1), 1e-6);
        const double leg = std::numbers::sqrt2;
        VERIFY_NEAR(Played(scene).position("/door/Дверь/Knob", 0.5), Vec3(2 - leg, 0, leg), 2e-3);
        VERIFY_NEAR(Played(scene).position("/door/Дверь/Knob", 1), Vec3(2, 0, 2), 1e-5);

        const Scene sliding = with(scene, "/door/Slide:clip.plays=true");
        VERIFY_NEAR(Played(sliding).position("/door/Дверь", 0.5), Vec3(1.5, 0, 0), 1e-5);
    }

    void fbxMorphsCamerasAndLightsArrive() {
        const auto [smile, smileLinks] = fbxClip(20, "Smile", 12, "DeformPercent", "DeformPercent", 100);
        const auto [dolly, dollyLinks] = fbxClip(30, "Dolly", 2, "Lcl Translation", "X", 100);
        const Scene scene = open("set.fbx", fbxText(R"(Model: 1, "Model::Face", "Mesh" { }
            Deformer: 11, "Deformer::", "BlendShape" { }
            Deformer: 12, "SubDeformer::Grin", "BlendShapeChannel" { }
            Geometry: 13, "Geometry::Grin", "Shape" { Indexes: *1 { a: 0 }
                Vertices: *3 { a: 200,0,0 }
                Normals: *3 { a: 0,0,0 }
            }
            Model: 2, "Model::Eye", "Camera" { Properties70: { P: "PostRotation", "Vector3D", "Vector", "",0,0,-90
            } }
            NodeAttribute: 3, "NodeAttribute::", "Camera" { Properties70: { P: "FieldOfView", "FieldOfView", "", "A",90
                P: "AspectWidth", "double", "Number", "",200
                P: "AspectHeight", "double", "Number", "",100
            } }
            Model: 4, "Model::Lamp", "Light" { Properties70: { P: "Lcl Translation", "Lcl Translation", "", "A",50,450,50
            } }
            NodeAttribute: 5, "NodeAttribute::", "Light" { Properties70: { P: "LightType", "enum", "", "",2
                P: "InnerAngle", "Number", "", "A",30
                P: "OuterAngle", "Number", "", "A",40
            } }
            )" + smile + dolly,
                                                    R"(C: "OO",1,0
            C: "OO",10,1
            C: "OO",11,10
            C: "OO",12,11
            C: "OO",13,12
            C: "OO",2,0
            C: "OO",3,2
            C: "OO",4,0
            C: "OO",5,4
            )" + smileLinks + dollyLinks));

        QCOMPARE(nodeAt(scene, "/set/Face/Grin").get(attr::morphWeight), 0.0);
        VERIFY_NEAR(boundsAt(scene, 0.5).max, Vec3(2, 1, 0), 1e-5);
        VERIFY_NEAR(Played(scene).position("/set/Eye", 0.5), Vec3(0.5, 0, 0), 1e-5);
        VERIFY_NEAR(aimAt(scene, "/set/Eye", 0.5), Vec3(0, 0, -1), 1e-5);
        VERIFY_NEAR(nodeAt(scene, "/set/Eye").get(attr::cameraFov), glm::degrees(2 * std::atan(0.5)), 1e-3);
        const Node& lamp = nodeAt(scene, "/set/Lamp");
        VERIFY_NEAR(aimAt(scene, "/set/Lamp", 0), Vec3(0, 0, 1), 1e-5);
        QCOMPARE(lamp.get(attr::lightAngle), 40.0);
        QCOMPARE(lamp.get(attr::lightSoftness), 0.25);
        VERIFY_NEAR(lamp.get(attr::lightIntensity), 4 * 4, 1e-3); // It is 4 m from the middle of the face.
    }

    void anFbxSkinBendsAsBlenderReadsIt() {
        const Scene scene = sample("FBX/animation_with_skeleton.fbx");
        VERIFY_NEAR(boundsAt(scene, 0.5833).max, Vec3(34.791, 4.385, 0.917), 0.01);
        QVERIFY(nodeAt(scene, "/animation_with_skeleton/Armature/Bone").get(attr::bone));
        QVERIFY(!nodeAt(scene, "/animation_with_skeleton/Armature").get(attr::bone));
    }

    void colladaKeepsItsUnitNamesMirrorsAndShear() {
        const Scene scene = open("pair.dae", R"(<COLLADA version='1.4.1'>
            <asset><unit meter='0.5'/><up_axis>Z_UP</up_axis></asset>
            <library_cameras><camera id='lens'><optics><technique_common><orthographic><xmag>8</xmag>
                <aspect_ratio>2</aspect_ratio></orthographic></technique_common></optics></camera></library_cameras>
            <library_geometries>)" + colladaTriangle("g", "2 0 0 0 2 0 0 0 2") +
                                                 R"(</library_geometries>
            <library_visual_scenes><visual_scene id='s'>
                <node id='n1' name='右 手'><instance_geometry url='#g'/></node>
                <node id='n2' name='Left'><scale>-1 1 1</scale><instance_geometry url='#g'/></node>
                <node id='n3' name='Slanted'><matrix>1 0 3 0 0 1 0 0 0 0 1 0 0 0 0 1</matrix>
                    <instance_geometry url='#g'/><node id='n4' name='Tip' type='JOINT'><translate>0 0 2</translate></node>
                </node>
                <node id='n5' name='Plan'><instance_camera url='#lens'/></node>
            </visual_scene></library_visual_scenes><scene><instance_visual_scene url='#s'/></scene></COLLADA>)");

        QCOMPARE(namesIn(scene), (std::vector<std::string>{"Left", "Plan", "Slanted", "Tip", "pair", "右 手"}));
        VERIFY_NEAR(boundsAt(scene, 0, "/pair/Left").min, Vec3(-1, 0, -1), 1e-6);
        QCOMPARE(nodeAt(scene, "/pair/Left").get(attr::scale), Vec3(-1, 1, 1));
        QVERIFY(nodeAt(scene, "/pair/Left").get(attr::shapeVertices) ==
                nodeAt(scene, "/pair/右 手").get(attr::shapeVertices));
        VERIFY_NEAR(boundsAt(scene, 0, "/pair/Slanted").max, Vec3(3, 1, 0), 1e-6);
        VERIFY_NEAR(Played(scene).position("/pair/Slanted/Tip", 0), Vec3(3, 1, 0), 1e-6);
        QVERIFY(nodeAt(scene, "/pair/Slanted/Tip").get(attr::bone));
        VERIFY_NEAR(nodeAt(scene, "/pair/Plan").get(attr::cameraHeight), 4, 1e-5);
        VERIFY_NEAR(aimAt(scene, "/pair/Plan", 0), Vec3(0, -1, 0), 1e-6);
    }

    void colladaMorphsArriveWithTheirKeys() {
        const auto source = [](std::string_view id, std::string_view type, std::string_view words) {
            return fmt::format("<source id='{0}'><{1}_array id='{0}-a' count='{2}'>{3}</{1}_array><technique_common>"
                               "<accessor source='#{0}-a' count='{2}'/></technique_common></source>",
                               id, type, std::ranges::count(words, ' ') + 1, words);
        };
        const Scene scene = open(
            "face.dae",
            "<COLLADA version='1.4.1'><library_geometries>" + colladaTriangle("plain", "1 0 0 0 1 0 0 0 1") +
                colladaTriangle("Grin", "5 0 0 0 1 0 0 0 1") +
                "</library_geometries><library_controllers><controller id='c'><morph source='#plain'>" +
                source("shapes", "IDREF", "Grin") + source("Face-weights", "float", "0.25") +
                "<targets><input semantic='MORPH_TARGET' source='#shapes'/>"
                "<input semantic='MORPH_WEIGHT' source='#Face-weights'/></targets></morph></controller>"
                "</library_controllers><library_animations><animation>" +
                source("in", "float", "0 2") + source("out", "float", "0 1") +
                "<sampler id='k'><input semantic='INPUT' source='#in'/><input semantic='OUTPUT' "
                "source='#out'/></sampler>"
                "<channel source='#k' target='Face-weights(0)'/></animation></library_animations>"
                "<library_visual_scenes><visual_scene id='s'><node id='Face'><instance_controller url='#c'/></node>"
                "</visual_scene></library_visual_scenes><scene><instance_visual_scene url='#s'/></scene></COLLADA>");
        QCOMPARE(namesIn(scene), (std::vector<std::string>{"Animation", "Face", "Grin", "face"}));
        QCOMPARE(nodeAt(scene, "/face/Face/Grin").get(attr::morphWeight), 0.25);
        VERIFY_NEAR(boundsAt(scene, 1).max, Vec3(3, 1, 1), 1e-6);
    }

    void colladaClipsKeepTheirNamesAndSpans() {
        const Scene scene = sample("Collada/library_animation_clips.dae");
        QCOMPARE(scene.clips().size(), 2U);
        const Node& bend = nodeAt(scene, "/library_animation_clips/bend");
        QVERIFY(bend.get(attr::clipPlays) && !nodeAt(scene, "/library_animation_clips/turn").get(attr::clipPlays));
        VERIFY_NEAR(clipLength(bend), 14.0 / 24, 1e-6);
        QVERIFY(distance(boundsAt(scene, 0.5).max, boundsAt(scene, 0).max) > 1e-3);
    }

    void oldAndCompressedGltfAgreeWithThePlainOne() {
        const Scene truck = sample("glTF/CesiumMilkTruck/CesiumMilkTruck.gltf");
        QCOMPARE(std::ranges::count_if(
                     Played(truck).at(0).tableau.placements,
                     [](const Placement& wheels) { return std::abs(wheels.pose.position.y - 0.427722) < 1e-5; }),
                 2);
        const Bounds plain = boundsAt(sample("glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb"), 0);
        VERIFY_NEAR(boundsAt(sample("glTF2/draco/2CylinderEngine.gltf"), 0).min, plain.min, 0.5);
    }

    void aCaptureBecomesBones() {
        const Scene scene =
            open("wave.bvh", R"(HIERARCHY ROOT Hips { OFFSET 0 0 0 CHANNELS 3 Zrotation Xrotation Yrotation
            JOINT Arm { OFFSET 0 100 0 CHANNELS 3 Zrotation Xrotation Yrotation End Site { OFFSET 0 50 0 } }
            JOINT Eye { OFFSET 0 1 0 CHANNELS 3 Zrotation Xrotation Yrotation End Site { OFFSET 0 0 0 } } }
            MOTION Frames: 2 Frame Time: 0.5
            0 0 0 0 0 0 0 0 0
            0 0 0 90 0 0 0 0 0
            )",
                 {.unit = 0.01});
        QCOMPARE(namesIn(scene), (std::vector<std::string>{"Arm", "Arm end", "Eye", "Hips", "Motion", "wave"}));
        QCOMPARE(Played(scene).at(0).tableau.timeline->bones().size(), 4U);
        VERIFY_NEAR(Played(scene).position("/wave/Hips/Arm/Arm end", 0.5), Vec3(-0.5, 1, 0), 1e-5);
        QCOMPARE(nodeAt(scene, "/wave/Motion").channels.size(), 1U);
    }

    void aTargetCameraFollowsItsTarget() {
        const Scene scene = sample("3DS/TargetCameraAnim.3ds");
        const std::string camera = "/TargetCameraAnim/Camera01";
        QCOMPARE(namesIn(scene), (std::vector<std::string>{"Animation", "Box01", "Camera01", "TargetCameraAnim"}));
        QCOMPARE(scene.settings().get(attr::duration), 3.0);
        // Where the file's keys put the camera and its target at 1.5 s.
        const Vec3 sight = Vec3(57.4196, 0, -28.2159) - Vec3(-65.8677, 85.4181, -16.1213);
        VERIFY_NEAR(aimAt(scene, camera, 1.5), normalize(sight), 0.01);
    }

    void printingFormatsKeepTheirUnitsOrTakeAnOverride() {
        VERIFY_NEAR(boundsAt(sample("3MF/box.3mf"), 0).size(), Vec3(0.01, 0.03, 0.02), 1e-8);
        const std::string wedge = "solid\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 10 0 0\nvertex 0 20 30\n"
                                  "endloop\nendfacet\nendsolid\n";
        QCOMPARE(boundsAt(open("wedge.stl", wedge), 0).max, Vec3(10, 20, 30));
        const Scene upright = open("wedge.stl", wedge, {.unit = 0.001, .up = 2});
        VERIFY_NEAR(boundsAt(upright, 0).size(), Vec3(0.01, 0.03, 0.02), 1e-8);
        QCOMPARE(upright.nodes().size(), 1U);
    }

    void verticesWeldUnlessTheirColoursDiffer() {
        const Scene scene = open("quad.obj", "v 0 0 0 1 0 0\nv 1 0 0 .5 .5 .5\nv 1 1 0 0 0 1\nv 0 1 0 0 1 0\n"
                                             "v 0 0 0 1 1 0\nf 1 2 3\nf 5 3 4\n");
        const Node& quad = nodeAt(scene, "/quad");
        QCOMPARE(quad.get(attr::shapeVertices).size(), 5U);
        VERIFY_NEAR(quad.get(attr::shapeColors)[1].r, 0.214, 1e-3);
        QVERIFY(distance(quad.get(attr::shapeColors)[3], Vec4f(1, 1, 0, 1)) < 1e-6F);

        const Scene spider = sample("STL/Spider_binary.stl");
        const Node& mesh = nodeAt(spider, "/Spider_binary");
        QVERIFY(mesh.get(attr::shapeVertices).size() < mesh.get(attr::shapeTriangles).size());
    }

    void missingNormalsAreSmoothUpToACrease() {
        // A shallow roof, and a wall below one of its eaves.
        const Scene scene =
            open("roof.obj", "v 0 1 0\nv 0 1 1\nv 4 0 0\nv -4 0 0\nv 0 -3 0\nf 1 2 3\nf 2 1 4\nf 1 3 5\n");
        const Points& normals = nodeAt(scene, "/roof").get(attr::shapeNormals);
        QCOMPARE(normals.size(), 7U);
        VERIFY_NEAR(Vec3(normals[0]), Vec3(0, 1, 0), 1e-6);
        VERIFY_NEAR(Vec3(normals[6]), Vec3(0, 0, -1), 1e-6);
    }

    void pointsAndLinesBecomeSketches() {
        const Scene cloud = sample("PLY/points.ply");
        QCOMPARE(Played(cloud).at(0).tableau.timeline->sketches().size(), 1U);
        const Scene wire = open("wire.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nl 1 2 3\n");
        QVERIFY(nodeAt(wire, "/wire").get(attr::shapeLines) == Integers({0, 1, 1, 2}));
    }

    void oldMaterialsBecomeMetallicRoughness() {
        using namespace std::string_view_literals;
        folder_.write("green.tga", tga("\0\xFF\0\xFF\0\xFF\0\xFF"sv));
        folder_.write("holes.tga", tga("\0\0\0\xFF\xFF\xFF\xFF\xFF"sv));
        folder_.write("misty.tga", tga("\0\0\0\x80\0\0\0\x60"sv));
        folder_.write("GARDEN.mtl",
                      "newmtl Leaf\nmap_Kd green.tga\nmap_d holes.tga\nmap_bump holes.tga\nmap_Ke green.tga\n"
                      "newmtl Mist\nmap_Kd misty.tga\nKs 1 1 1\nNs 510\n"
                      "newmtl Steel\nmap_Kd green.tga\nPm 1\nPr 0.25\nmap_Pr holes.tga\nKe 4 0 0\n");
        const std::string faces = "v 0 0 0\nv 1 0 0\nv 0 1 0\no Bed\nusemtl Leaf\nf 1 2 3\nusemtl Mist\nf 1 2 3\n"
                                  "usemtl Steel\nf 1 2 3\n";
        const auto [scene, warnings] = must(openScene(folder_.write("bed.obj", "mtllib art\\garden.mtl\n" + faces)));
        QCOMPARE(warnings, Warnings());

        const Material& leaf = scene.materialOf(nodeAt(scene, "/bed/Bed/Leaf"));
        QCOMPARE(leaf.get(attr::alphaMode), AlphaMode::Mask);
        QVERIFY(!leaf.get(attr::normalTexture).empty() && !leaf.get(attr::emissiveTexture).empty());
        QCOMPARE(leaf.get(attr::emissive), Vec3(1));
        const Material& mist = scene.materialOf(nodeAt(scene, "/bed/Bed/Mist"));
        QCOMPARE(mist.get(attr::alphaMode), AlphaMode::Blend);
        QCOMPARE(mist.get(attr::roughness), 0.25);
        const Material& steel = scene.materialOf(nodeAt(scene, "/bed/Bed/Steel"));
        QCOMPARE(steel.get(attr::alphaMode), AlphaMode::Opaque);
        QCOMPARE(steel.get(attr::metallic), 1.0);
        QCOMPARE(steel.get(attr::emissiveStrength), 4.0);
        QVERIFY(!steel.get(attr::metallicRoughnessTexture).empty());

        const Warnings lost = must(openScene(folder_.write("bare.obj", "mtllib lost.mtl\n" + faces))).warnings;
        QCOMPARE(lost, Warnings{"the material library \"lost.mtl\" is left out: it was not found"});
    }

    void everySampleOpensWithoutHelperNodes() {
        int opened = 0;
        const QStringList patterns{"*.fbx", "*.dae", "*.zae", "*.obj", "*.stl", "*.ply", "*.3ds", "*.3mf", "*.bvh"};
        for (QDirIterator files(samples, patterns, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
            const QString path = files.next();
            if (path.contains("/invalid/"))
                continue;
            const auto loaded = openScene(path);
            if (path.endsWith("transparentTest.fbx")) { // Debian's copy is damaged.
                VERIFY_FAILS(loaded, "block offset is out of range");
                continue;
            }
            if (path.endsWith("pond.0.ply")) { // Each CRLF in it has become LF, which shifts all but 626 vertices.
                VERIFY_FAILS(loaded, "the file ends here, but its header counts 70051");
                continue;
            }
            if (path.endsWith("number_formats.obj")) {
                VERIFY_FAILS(loaded, "line 11: expected a number, but found \"3.1+e2\"");
                continue;
            }
            for (const std::string& name : namesIn(must(loaded).scene))
                QVERIFY2(name != "RootNode" && !name.starts_with('<') && name.find('$') == std::string::npos,
                         name.c_str());
            ++opened;
        }
        QVERIFY(opened > 90);
    }
};

ORRERY_SUITE(ModelFormatsTest)

} // namespace orrery::test

#include "model_formats_test.moc"
