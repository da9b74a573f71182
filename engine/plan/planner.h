#pragma once

#include "engine/plan/plan.h"
#include "engine/timeline/linkage.h"
#include "engine/timeline/poser.h"
#include "engine/world/scripts/scripting.h"

#include <set>
#include <unordered_map>

namespace orrery {

namespace captured {
struct WorldFootage;
}

/// What an occurrence has from its ancestors, and from itself.
struct Lineage {
    /// What counts in the 3D world, or in the 2D one. It starts afresh at each root of that kind.
    struct InWorld {
        bool moves = false;
        std::size_t carrier = noIndex; // The nearest simulated ancestor.
        std::size_t transform = noIndex;
    };

    double spawn = 0;
    double despawn = infinity;
    bool isUneven = false;       // Scaled differently along its axes, so that what turns below it is sheared.
    bool stretchIsKeyed = false; // By keys of scale, or of a turn below something uneven.
    std::size_t ownerOfGroups = noIndex;
    std::array<InWorld, 2> kinds;

    InWorld& in(bool isFlat) { return kinds[isFlat ? 1 : 0]; }
};

/// The work of `planWorlds`.
class Planner {
public:
    explicit Planner(Plan begun)
        : plan_(std::move(begun)), occurrences_(plan_.timeline->occurrences()),
          scene_(std::make_shared<const Scene>(occurrences_.scene())), poser_(*plan_.timeline) {}

    Plan finish(BehaviourFactory behaviours) &&;

private:
    void visitAll();
    void visit(std::size_t index);
    void addWorld(const WorldRegistry::Entry& entry);
    void followStretchOf(std::size_t root);
    std::size_t worldOf(std::size_t index) const { return plan_.registry.worldOf(index); }
    /// The occurrence must lie in or below the world's root.
    std::size_t transformOf(std::size_t index, std::size_t world);
    std::shared_ptr<const KeyCurve> curveOf(const Node& node, const AttributeInfo& attribute) const;
    template <class T>
    Keyed<T> keyed(const Node& node, const Attribute<T>& attribute) const {
        return {node.get(attribute), curveOf(node, attribute)};
    }
    Lifespan lifeOf(std::size_t index, const WorldDef& def) const;
    /// Once for a shared node, and not without end.
    void warn(std::size_t index, std::string text, Flaw::Kind kind = Flaw::Kind::Setup);

    // In bodies.cpp.
    BodyProperties propertiesOf(std::size_t index);
    std::vector<int> groupsNamed(std::size_t index, const Attribute<std::string>& names);
    MotionDef motionOf(const Node& node) const;
    FieldDef fieldOf(const Node& node) const;
    void addBody(std::size_t index);
    void warnAbout(std::size_t index, const BodyDef& body);
    void addPush(std::size_t index);

    // In sources.cpp.
    void animateCollider(std::size_t index, BodyDef& body);
    bool hasAnimatedSources(std::size_t index) const;
    bool canFollowBones(std::size_t body, std::size_t mesh) const;
    /// The occurrences whose transforms move a shape, or its vertices, within its body.
    std::vector<std::size_t> moversOf(std::size_t body, std::size_t shape) const;
    bool isAnimated(std::size_t body, std::size_t shape) const;
    /// In the order of the body's sources.
    std::vector<const Surface*> shapesOf(std::size_t index) const;
    std::vector<SourceDef> sourcesOf(std::size_t index);
    std::optional<DeformationDef> deformationOf(std::size_t body, std::size_t mesh);
    void addDependents(Scripting& scripting, std::size_t world);

    // In joints.cpp.
    void addJoints();
    std::optional<WorldJoint> planJoint(const JointEnds& ends, double coordinate);
    JointControls controlsOf(const Node& joint) const;
    void setStart(const JointEnds& ends, double coordinate, WorldJoint& joint) const;

    // In wheels.cpp.
    void fitWheels(std::size_t world);

    // In captures.cpp.
    void findFootage(std::size_t world);
    void castCaptures();
    Digest keyOf(std::size_t world) const;

    // In scripts.cpp.
    void addScripts(BehaviourFactory behaviours);
    void addMembers(Scripting& scripting, std::size_t world);
    std::vector<ReadableValue> valuesOf(std::size_t index, const Scripting& scripting, bool isRoot) const;
    std::size_t worldOfScript(std::size_t index) const;

    Plan plan_;
    const Occurrences& occurrences_;
    std::shared_ptr<const Scene> scene_; // Keeps the keys that defs share with it alive.
    Poser poser_;
    std::vector<Lineage> lineages_;
    std::vector<WorldDef> defs_;
    std::vector<std::size_t> bodies_; // These three are occurrences.
    std::vector<std::size_t> pushes_;
    std::vector<std::size_t> scripted_;
    std::map<std::size_t, std::shared_ptr<const captured::WorldFootage>> footage_; // By world.
    std::vector<JointEnds> joints_;
    std::set<std::size_t> joined_; // The occurrences that those hold.
    /// By world: the number of each name of a group, within the occurrence that owns it.
    std::map<std::size_t, std::map<std::pair<std::size_t, std::string>, int>> groups_;
    std::unordered_map<std::size_t, std::size_t> worldsOfJoints_; // By occurrence, for those that hold.
    std::set<std::pair<NodeId, std::string>> warned_;
};

} // namespace orrery
