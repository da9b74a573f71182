#include "engine/capture/fork/fork.h"

#include "engine/authoring/names.h"
#include "engine/authoring/reimport/source_match.h"
#include "engine/capture/fork/later_start.h"
#include "engine/capture/fork/world_fork.h"
#include "engine/capture/nodes/draft.h"
#include "engine/core/text.h"
#include "engine/plan/body_parts.h"
#include "engine/scene/attributes/capture.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/attributes/source.h"
#include "engine/scene/edits.h"
#include "engine/scene/hierarchy/graph.h"

namespace orrery {
namespace {

using namespace captured;

constexpr double shortestFork = 5;

/// The occurrence that has the footage of a world, or `noIndex`.
std::size_t captureAbove(const Playback& playback, const PlayedWorld& world) {
    const Occurrences& occurrences = playback.occurrences();
    std::size_t top = world.casting ? world.root : noIndex;
    while (top != noIndex && !occurrences[top].node->footage)
        top = occurrences[top].parent;
    return top;
}

class Forker {
public:
    Forker(const Playback& playback, double time) : playback_(playback), scene_(playback.scene()), draft_(scene_) {
        std::set<NodeId> roots;
        for (const PlayedWorld& world : playback.worlds) {
            const std::size_t top = captureAbove(playback, world);
            if (top == noIndex) {
                simulatesMore_ |= world.def->slotCount > 0 || world.def->scripting;
            } else if (roots.insert(idAt(world.root)).second) {
                worlds_.push_back(&world);
                tops_.insert(idAt(top));
                end_ = std::max(end_, world.casting->world->length());
            }
        }
        time_ = std::clamp(time, 0.0, end_);
        if (time > end_ + 1e-6)
            omissions_.say(fmt::format("the capture ends at {} s, so the fork starts there", formatNumber(end_)));
    }

    Result<Fork> fork(const Progress& progress) {
        for (const NodeId top : tops_)
            release(scene_.node(top));
        const double share = 1 / static_cast<double>(worlds_.size());
        for (double done = 0; const PlayedWorld* world : worlds_) {
            keepStandInsOutOfColliders(*world);
            ORRERY_TRY(
                forkWorld({playback_, *world, time_, draft_, gone_, omissions_}, progress.part(done, done + share)));
            const NodeId root = idAt(world->root);
            startLater({&root, 1}, draft_.find(root)->get(attr::rootPhysicsHz));
            done += share;
        }
        if (simulatesMore_)
            omissions_.say("the rest of the scene is not forked, and starts from its own beginning");
        const std::vector tops(tops_.begin(), tops_.end());
        startLater(simulatesMore_ ? std::span(tops) : scene_.roots(), scene_.settings().get(attr::fps));
        setWithin(draft_.settings(), attr::duration, std::max(end_ - time_, shortestFork));
        return draft_.freeze()
            .and_then([&](const Scene& scene) { return removeNodes(scene, std::vector(gone_.begin(), gone_.end())); })
            .map([&](const Scene& scene) { return Fork{scene, time_, omissions_.lines()}; });
    }

private:
    NodeId idAt(std::size_t occurrence) const { return playback_.occurrences()[occurrence].node->id; }

    /// Its nodes no longer come from the file, which becomes their ghost.
    void release(const Node& top) {
        for (const NodeId id : partsOfModel(scene_, top.id)) {
            if (!scene_.node(id).attributes.isSet(attr::sourceKey))
                continue;
            recorded_.insert(id);
            for (const AttributeInfo* attribute :
                 std::to_array<const AttributeInfo*>({&attr::sourceFile, &attr::sourceKey, &attr::sourceDigests,
                                                      &attr::captureLength, &attr::captureWorld, &attr::captureEngine,
                                                      &attr::captureMoves, &attr::captureLayers, &attr::captureMask}))
                draft_.edit(id).attributes.reset(*attribute);
        }
        Node& node = draft_.edit(top.id);
        node.footage = nullptr;
        node.set(attr::ghostFile, top.get(attr::sourceFile));
        setWithin(node, attr::ghostStart, time_);
        if (stemOf(node.name) == "Capture")
            node.name = names_.claim("Fork");
        if (top.footage->ending == Footage::Ending::Unread)
            omissions_.say(fmt::format("the capture has been read only as far as {} s, and so has its recorded motion",
                                       formatNumber(top.footage->length())));
    }

    void keepStandInsOutOfColliders(const PlayedWorld& world) {
        for (const std::size_t body : world.bodies)
            if (recorded_.contains(idAt(body)))
                forEachPart(playback_.occurrences(), body, [&](std::size_t part) {
                    if (!recorded_.contains(idAt(part)) && scene_.node(idAt(part)).hasShape())
                        draft_.edit(idAt(part)).set(attr::shapeCollision, toValue(ShapeCollision::None));
                });
    }

    void startLater(std::span<const NodeId> tops, double rate) {
        const LaterStart start{time_, std::max(rate, 1.0)};
        for (const NodeId id : reachableFrom(scene_, tops))
            if (started_.insert(id).second && !start.applyTo(draft_.edit(id)))
                gone_.insert(id);
    }

    const Playback& playback_;
    const Scene& scene_;
    SceneBuilder draft_;
    NamePool names_ = NamePool::ofChildren(scene_, {});
    std::vector<const PlayedWorld*> worlds_;
    std::set<NodeId> tops_;
    bool simulatesMore_ = false;
    double end_ = 0;
    double time_ = 0;
    std::unordered_set<NodeId> recorded_; // And not added by the user.
    std::unordered_set<NodeId> started_;
    std::set<NodeId> gone_;
    Omissions omissions_;
};

} // namespace

bool holdsCapture(const Playback& playback) {
    return std::ranges::any_of(playback.worlds,
                               [&](const PlayedWorld& world) { return captureAbove(playback, world) != noIndex; });
}

Result<Fork> forkOf(const Playback& playback, double time, const Progress& progress) try {
    if (!holdsCapture(playback))
        return fail("there is no capture to fork: open an .mcap file, or a scene that holds one");
    return Forker(playback, time).fork(progress);
} catch (const Unreadable& unreadable) {
    return fail("cannot fork the capture: {}", unreadable.what());
}

} // namespace orrery
