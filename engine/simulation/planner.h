#pragma once

#include "engine/simulation/plan.h"
#include "engine/timeline/poser.h"

#include <set>

namespace orrery {

/// What an occurrence has from its ancestors, and from itself.
struct Lineage {
    /// What counts in the 3D world, or in the 2D one. It starts afresh at each root of that kind.
    struct InWorld {
        bool moves = false;
        std::size_t carrier = noIndex; // The nearest simulated ancestor.
        std::size_t link = noIndex;
    };

    double spawn = 0;
    double despawn = infinity;
    bool scaleIsKeyed = false;
    std::array<InWorld, 2> kinds;

    InWorld& in(bool isFlat) { return kinds[isFlat ? 1 : 0]; }
};

/// The work of `planWorlds`.
class Planner {
public:
    Planner(std::shared_ptr<const Timeline> timeline, const Backends& backends)
        : plan_{std::move(timeline)}, occurrences_(plan_.timeline->occurrences()), backends_(backends),
          poser_(*plan_.timeline) {}

    Plan finish(BehaviourFactory behaviours) &&;

private:
    void visitAll();
    void visit(std::size_t index);
    void addWorld(std::size_t root, bool isFlat);
    /// The occurrence must lie in or below the world's root.
    std::size_t linkOf(std::size_t index, std::size_t world);
    Lifespan lifeOf(std::size_t index, const WorldSpec& spec) const;
    /// Once for a shared node, and not without end.
    void warn(std::size_t index, std::string text, Flaw::Kind kind = Flaw::Kind::Setup);

    // In plan_bodies.cpp.
    BodyProperties propertiesOf(std::size_t index);
    void addBody(std::size_t index);
    void warnAbout(std::size_t index, const BodySpec& body);
    void warnAboutDeformation(std::size_t index, const BodySpec& body, std::size_t part);
    void addPush(std::size_t index);

    // In plan_joints.cpp.
    void addJoints();
    /// The occurrence of one of a joint's bodies that is below its nearest ancestor with any.
    std::size_t nearestBody(std::size_t joint, const Attribute<NodeId>& end) const;
    std::optional<JointSpec> planJoint(std::size_t index);

    // In plan_scripts.cpp.
    void addScripts(BehaviourFactory behaviours);
    void addMembers(Scripting& scripting, std::size_t world);
    std::size_t worldOfScript(std::size_t index) const;

    Plan plan_;
    const Occurrences& occurrences_;
    const Backends& backends_;
    Poser poser_;
    std::vector<Lineage> lineages_;
    std::vector<WorldSpec> specs_;
    std::vector<std::size_t> bodies_; // These four are occurrences.
    std::vector<std::size_t> joints_;
    std::vector<std::size_t> pushes_;
    std::vector<std::size_t> scripted_;
    std::unordered_map<NodeId, std::vector<std::size_t>> bodiesByNode_;
    std::unordered_map<std::size_t, std::size_t> worldsOfJoints_; // By occurrence, for those that hold.
    std::set<std::pair<NodeId, std::string>> warned_;
};

} // namespace orrery
