#include "engine/authoring/rigs/ragdoll.h"

#include "engine/authoring/checks.h"
#include "engine/authoring/create.h"
#include "engine/authoring/rigs/anatomy.h"
#include "engine/authoring/rigs/cut_clips.h"
#include "engine/authoring/rigs/overlaps.h"
#include "engine/authoring/rigs/rounding.h"
#include "engine/plan/body_parts.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/hierarchy/paths.h"

#include <algorithm>

namespace orrery {
namespace {

using namespace ragdoll;

constexpr double densityOfFlesh = 1000;
/// Of the whole mass, so that no joint holds a feather to an anvil.
constexpr double lightestLimb = 0.004;
/// The rate, in 1/s, at which all that hangs from a joint loses its spin.
constexpr double dampingRate = 1.5;
/// Of the torque that it takes to hold all that level.
constexpr double frictionShare = 0.09;
/// At this angle a knee or an elbow pushes back with all of that torque, so that a figure sprawls and does not kneel.
constexpr double fullBend = 140;
constexpr double frictionOfClothes = 0.3;
constexpr double rollingFrictionOfFlesh = 0.05;
constexpr double earthsGravity = 9.81;
constexpr double secondsToSettle = 4;
constexpr std::size_t mostLimbs = 256;

const Node& nodeOf(const Timeline& timeline, std::size_t occurrence) {
    return *timeline.occurrences()[occurrence].node;
}

/// The bones of a figure that have bodies, and the joints between them.
struct Ragdoll {
    struct Link {
        NodeId joint{};
        std::size_t limb = 0;
        std::size_t parent = 0;
    };

    std::vector<std::size_t> limbs; // Occurrences, in order.
    std::vector<Link> links;

    static Ragdoll of(const Timeline& timeline, const Figure& figure) {
        Ragdoll found;
        std::map<NodeId, std::size_t> limbsById;
        for (const std::size_t bone : figure.bones) {
            if (nodeOf(timeline, bone).isEver(BodyType::Dynamic)) {
                found.limbs.push_back(bone);
                limbsById.emplace(nodeOf(timeline, bone).id, bone);
            }
        }
        for (const std::size_t parent : found.limbs) {
            for (const NodeId id : nodeOf(timeline, parent).children) {
                const Node& joint = timeline.scene().node(id);
                if (joint.type == NodeType::Joint && joint.get(attr::jointB) == nodeOf(timeline, parent).id &&
                    limbsById.contains(joint.get(attr::jointA)))
                    found.links.push_back({id, limbsById.at(joint.get(attr::jointA)), parent});
            }
        }
        return found;
    }
};

/// How a figure moves by its whole clips, and when it goes limp.
class Performance {
public:
    Performance(const Scene& resumed, const Figure& figure, double limpAt) : timeline(resumed), time(limpAt) {
        double end = time;
        for (const std::size_t bone : figure.bones)
            for (const Track& track : nodeOf(timeline, bone).tracks)
                end = std::max(end, track.attribute == &attr::bodyType ? 0 : track.keys.back().time);
        constexpr int samples = 120;
        for (int sample = 0; sample <= samples; ++sample)
            times_.push_back(end * sample / samples);
        times_.push_back(time);
    }

    /// Of a limb, in its parent's frame.
    Pose poseAt(std::size_t limb, std::size_t parent, double when) const {
        return timeline.placementAt(parent, when).pose.inverse() * timeline.placementAt(limb, when).pose;
    }

    std::vector<Quat> turnsOf(std::size_t limb, std::size_t parent) const {
        std::vector<Quat> turns;
        for (const double when : times_)
            turns.push_back(poseAt(limb, parent, when).rotation);
        return turns;
    }

    void seat(Node& joint, Socket socket, const Ragdoll::Link& link) const {
        socket.widenFor(turnsOf(link.limb, link.parent));
        socket.seat(joint, timeline.placementAt(link.limb, 0.0), timeline.placementAt(link.parent, 0.0),
                    poseAt(link.limb, link.parent, time));
    }

    Timeline timeline;
    double time;

private:
    std::vector<double> times_;
};

Result<Scene> resumed(const Scene& scene, const CutClips& clips) {
    SceneBuilder draft(scene);
    clips.resume(draft);
    return draft.freeze();
}

void fitBody(Node& bone, const Limb& limb, const Mat3& stretch, double mass) {
    const Transform local =
        Placement{.stretch = stretch}.localOf({limb.rest.inverse() * limb.solid.pose, diagonal(limb.solid.size)});
    bone.set(attr::colliderType, toValue(limb.solid.isRound ? ColliderType::Capsule : ColliderType::Box));
    bone.set(attr::colliderSize, rounded(abs(local.scale), 3));
    bone.set(attr::colliderOffset, rounded(local.position, 3));
    bone.set(attr::colliderRotation, anglesOf(local.rotation));
    bone.set(attr::colliderFriction, frictionOfClothes);
    bone.set(attr::colliderRollingFriction, rollingFrictionOfFlesh);
    bone.set(attr::bodyMass, rounded(mass, 3));
}

std::vector<double> massesOf(std::span<const Limb> limbs, std::optional<double> total) {
    double volume = 0;
    for (const Limb& limb : limbs)
        volume += limb.solid.volume();
    std::vector<double> masses;
    double sum = 0;
    for (const Limb& limb : limbs)
        sum += masses.emplace_back(std::max(limb.solid.volume(), lightestLimb * volume));
    for (double& mass : masses)
        mass *= total.value_or(std::min(densityOfFlesh * volume, attr::bodyMass.range.max)) / sum;
    return masses;
}

/// In proportion to what hangs from the joint, so that a figure of any size is equally limp.
void addResistance(Node& joint, std::span<const Limb> limbs, std::span<const double> masses, std::size_t held) {
    double moment = 0;
    double inertia = 0;
    for (std::vector<std::size_t> pending{held}; !pending.empty();) {
        const Limb& limb = limbs[pending.back()];
        const double mass = masses[pending.back()];
        const double arm =
            std::max(distance(limb.solid.pose.position, limbs[held].rest.position), limb.solid.size.x / 2);
        moment += mass * arm;
        inertia += mass * (arm * arm + limb.solid.size.y * limb.solid.size.y / 12);
        pending.pop_back();
        pending.insert(pending.end(), limb.children.begin(), limb.children.end());
    }
    const auto set = [&](const Attribute<double>& attribute, double value) {
        joint.set(attribute, std::min(rounded(value, 2), attribute.range.max));
    };
    set(attr::jointFrictionTorque, frictionShare * earthsGravity * moment);
    set(attr::jointTurnDamping, dampingRate * inertia * glm::radians(1.0));
    if (joint.get(attr::jointType) == JointType::Hinge)
        set(attr::jointTurnStiffness, earthsGravity * moment / fullBend);
}

/// Gives the bodies that are then left with nothing to cover.
std::vector<NodeId> keepShapesOutOfColliders(SceneBuilder& draft, const Timeline& timeline, const Figure& figure) {
    const std::vector<const Surface*> surfaces = surfacesOf(timeline, figure);
    std::set<std::size_t> bodies;
    for (const Surface* surface : surfaces) {
        draft.edit(nodeOf(timeline, surface->occurrence).id).set(attr::shapeCollision, toValue(ShapeCollision::None));
        bodies.insert(coveringBody(timeline.occurrences(), surface->occurrence));
    }
    for (const Surface& surface : timeline.surfaces())
        if (!std::ranges::binary_search(surfaces, &surface))
            bodies.erase(coveringBody(timeline.occurrences(), surface.occurrence));
    bodies.erase(noIndex);
    std::vector<NodeId> idle;
    for (const std::size_t body : bodies)
        if (!std::ranges::binary_search(figure.bones, body))
            idle.push_back(nodeOf(timeline, body).id);
    return idle;
}

void letGo(SceneBuilder& draft, const Ragdoll& doll, const Performance& performance, const CutClips& clips) {
    const double time = performance.time;
    for (const std::size_t limb : doll.limbs) {
        Node& node = draft.edit(nodeOf(performance.timeline, limb).id);
        node.setUnkeyed(attr::bodyType, toValue(BodyType::Kinematic));
        node.editTrack(attr::bodyType).put({0, toValue(BodyType::Kinematic)});
        node.editTrack(attr::bodyType).put({time, toValue(BodyType::Dynamic)});
    }
    std::set<Neighbours> joined;
    for (const Ragdoll::Link& link : doll.links)
        joined.insert(std::minmax(link.limb, link.parent));
    ignoreOverlaps(draft, performance.timeline, doll.limbs, joined, time);
    const double duration =
        std::clamp(std::ceil(time + secondsToSettle), draft.settings().get(attr::duration), attr::duration.range.max);
    draft.settings().set(attr::duration, duration);
    clips.cut(draft, time, duration);
}

Result<Scene> makeOne(const Timeline& timeline, const Figure& figure, const std::string& name, double time,
                      std::optional<double> mass) {
    if (!Ragdoll::of(timeline, figure).limbs.empty())
        return fail("{} is already a ragdoll: change when it goes limp, or remove the ragdoll first", name);
    const CutClips clips(timeline.occurrences(), figure);
    const auto whole = resumed(timeline.scene(), clips);
    ORRERY_TRY(whole);
    const Performance performance(*whole, figure, time);
    const std::vector<Limb> limbs = limbsOf(timeline.occurrences(), skeletonOf(performance.timeline, figure, time));
    if (limbs.empty())
        return fail("the bones of {} move no surface that has a size, so there is nothing to fit bodies to", name);
    if (limbs.size() > mostLimbs)
        return fail("{} would take {} bodies, and a ragdoll has at most {}", name, limbs.size(), mostLimbs);
    for (const Limb& limb : limbs)
        if (performance.timeline.placementAt(limb.occurrence, 0.0).isFlat())
            return fail("the bone \"{}\" starts with a scale of zero, so no joint can take hold of it",
                        nodeOf(timeline, limb.occurrence).name);

    SceneBuilder draft(timeline.scene());
    const std::vector<NodeId> idle = keepShapesOutOfColliders(draft, timeline, figure);
    const std::vector<double> masses = massesOf(limbs, mass);
    const Anatomy anatomy(limbs);
    Ragdoll doll;
    for (std::size_t index = 0; index < limbs.size(); ++index) {
        const Limb& limb = limbs[index];
        const Node& bone = nodeOf(timeline, limb.occurrence);
        fitBody(draft.edit(bone.id), limb, performance.timeline.placementAt(limb.occurrence, time).stretch,
                masses[index]);
        doll.limbs.push_back(limb.occurrence);
        if (limb.parent == noIndex)
            continue;
        Ragdoll::Link link{.limb = limb.occurrence, .parent = limbs[limb.parent].occurrence};
        const NodeId parent = nodeOf(timeline, link.parent).id;
        Node joint(bone.name + " joint", NodeType::Joint);
        joint.set(attr::jointA, numberOf(bone.id));
        joint.set(attr::jointB, numberOf(parent));
        joint.set(attr::jointLimited, !limb.isSlight);
        performance.seat(joint, anatomy.socketFor(index, performance.turnsOf(link.limb, link.parent)), link);
        addResistance(joint, limbs, masses, index);
        link.joint = draft.add(std::move(joint), parent);
        doll.links.push_back(link);
    }
    letGo(draft, doll, performance, clips);
    return draft.freeze().and_then([&](const Scene& scene) { return idle.empty() ? scene : removeBody(scene, idle); });
}

Result<Scene> removeOne(const Timeline& timeline, const Figure& figure, const Ragdoll& doll) {
    SceneBuilder draft(timeline.scene());
    CutClips(timeline.occurrences(), figure).removeCuts(draft);
    for (const Ragdoll::Link& link : doll.links) {
        std::erase(draft.childrenOf(nodeOf(timeline, link.parent).id), link.joint);
        draft.erase(link.joint);
    }
    for (const Surface* surface : surfacesOf(timeline, figure))
        draft.edit(nodeOf(timeline, surface->occurrence).id).attributes.reset(attr::shapeCollision);
    if (const std::size_t owner = ownerOfGroups(timeline.occurrences(), doll.limbs); owner != noIndex)
        draft.edit(nodeOf(timeline, owner).id).attributes.reset(attr::colliderOwnGroups);
    std::vector<NodeId> limbs;
    for (const std::size_t limb : doll.limbs)
        limbs.push_back(nodeOf(timeline, limb).id);
    return draft.freeze().and_then([&](const Scene& scene) { return removeBody(scene, limbs); });
}

Result<Scene> retimeOne(const Timeline& timeline, const Figure& figure, const Ragdoll& doll, double time) {
    const CutClips clips(timeline.occurrences(), figure);
    if (clips.areSwitched()) {
        double mass = 0;
        for (const std::size_t limb : doll.limbs)
            mass += nodeOf(timeline, limb).get(attr::bodyMass);
        return removeOne(timeline, figure, doll).and_then([&](const Scene& bare) {
            return makeRagdoll(bare, timeline.occurrences().pathOf(figure.tops.front()), time, mass);
        });
    }
    const auto whole = resumed(timeline.scene(), clips);
    ORRERY_TRY(whole);
    const Performance performance(*whole, figure, time);
    SceneBuilder draft(timeline.scene());
    for (const Ragdoll::Link& link : doll.links) {
        Node& joint = draft.edit(link.joint);
        performance.seat(
            joint, Socket::of(joint, timeline.placementAt(link.limb, 0.0), timeline.placementAt(link.parent, 0.0)),
            link);
    }
    letGo(draft, doll, performance, clips);
    return draft.freeze();
}

std::string nameFor(const Scene& scene, const Path& model) {
    return model.empty() ? "the scene" : quotedName(scene, model.back());
}

/// One after another, since an edit renumbers the occurrences.
Result<Scene> editFigures(Scene scene, const Path& model,
                          const std::function<Result<Scene>(const Timeline&, const Figure&)>& edit) {
    ORRERY_TRY(checkPath(scene, model));
    std::vector<Path> tops;
    const Timeline first(scene);
    for (const Figure& figure : figuresAt(first, first.occurrences().find(model)))
        tops.push_back(first.occurrences().pathOf(figure.tops.front()));
    if (tops.empty())
        return fail("{} has no skin: a ragdoll is made of a model whose mesh is bent by bones", nameFor(scene, model));
    for (const Path& top : tops) {
        const auto timeline = Timeline::of(scene, &first);
        const auto edited = edit(*timeline, figuresAt(*timeline, timeline->occurrences().find(top)).front());
        ORRERY_TRY(edited);
        scene = *edited;
    }
    return scene;
}

/// Passes over the figures that are not ragdolls, unless all are.
Result<Scene> editRagdolls(const Scene& scene, const Path& model,
                           const std::function<Result<Scene>(const Timeline&, const Figure&, const Ragdoll&)>& edit) {
    bool hasAny = false;
    const auto edited = editFigures(scene, model, [&](const Timeline& timeline, const Figure& figure) {
        const Ragdoll doll = Ragdoll::of(timeline, figure);
        hasAny |= !doll.limbs.empty();
        return doll.limbs.empty() ? timeline.scene() : edit(timeline, figure, doll);
    });
    if (edited && !hasAny)
        return fail("{} is not a ragdoll: make it one first", nameFor(scene, model));
    return edited;
}

Status checkLimpTime(double time) {
    if (!(time >= 0 && time <= attr::duration.range.max))
        return fail("a ragdoll goes limp at a time from 0 to {} s", attr::duration.range.max);
    return {};
}

} // namespace

Result<Scene> makeRagdoll(const Scene& scene, const Path& model, double time, std::optional<double> mass) {
    ORRERY_TRY(checkLimpTime(time));
    if (mass && !attr::bodyMass.validate(*mass))
        return fail("the mass of a ragdoll must be {}", attr::bodyMass.accepted());
    return editFigures(scene, model, [&](const Timeline& timeline, const Figure& figure) {
        return makeOne(timeline, figure, nameFor(scene, model), time, mass);
    });
}

Result<Scene> goLimpAt(const Scene& scene, const Path& model, double time) {
    ORRERY_TRY(checkLimpTime(time));
    return editRagdolls(scene, model, [&](const Timeline& timeline, const Figure& figure, const Ragdoll& doll) {
        return retimeOne(timeline, figure, doll, time);
    });
}

Result<Scene> removeRagdoll(const Scene& scene, const Path& model) {
    return editRagdolls(scene, model, removeOne);
}

} // namespace orrery
