#include "engine/capture/fork/world_fork.h"

#include "engine/capture/cast_states.h"
#include "engine/capture/fork/force_watch.h"
#include "engine/capture/fork/forked_body.h"
#include "engine/capture/fork/forked_joint.h"
#include "engine/capture/nodes/draft.h"
#include "engine/core/text.h"
#include "engine/footage/playing/readings.h"
#include "engine/scene/attributes/settings.h"

namespace orrery::captured {
namespace {

/// Of one world. With more, the scene would be too large to edit.
constexpr std::size_t mostRecordedKeys = 500'000;

class WorldFork {
public:
    explicit WorldFork(const ForkedWorld& world)
        : world_(world), footage_(world.footage()), clock_(*footage_.clock), step_(world.step()) {}

    Status run(const Progress& progress) {
        for (const std::string& missing : footage_.cast->world.last().missing)
            world_.omissions.add("the recorder could not describe these, so they are left out", missing);
        setStepRate();
        CastStates now(world_.played.casting->world);
        now.seek(world_.played.def->stepAt(world_.time));
        addBodies(now);
        addJoints(now);
        ORRERY_TRY(readOn(progress));

        std::vector<const BodyInfo*> infos;
        for (const ForkedBody& body : bodies_)
            infos.push_back(&body.info());
        const Filters filters(footage_.info(), infos);
        if (filters.areTooMany())
            world_.omissions.say("the bodies have too many kinds of collision filter, so all of them collide");
        for (ForkedBody& body : bodies_)
            body.finish(filters);
        for (ForkedJoint& joint : joints_)
            joint.finish();
        weighMasslessLinks(bodies_, footage_.cast->joints);
        return {};
    }

private:
    /// That of the next steps, or at the end that of the last.
    void setStepRate() {
        constexpr std::int64_t stepsLookedAt = 1000;
        if (clock_.lastStep() == 0)
            return;
        const std::int64_t first = std::min(step_, clock_.lastStep() - 1);
        const std::int64_t last = std::min(first + stepsLookedAt, clock_.lastStep());
        Range lengths{infinity, 0};
        for (std::int64_t step = first + 1; step <= last; ++step)
            lengths = {std::min(lengths.min, clock_.lengthOf(step)), std::max(lengths.max, clock_.lengthOf(step))};
        double rate = static_cast<double>(last - first) / (clock_.timeOf(last) - clock_.timeOf(first));
        if (lengths.min == lengths.max)
            rate = 1 / lengths.min;
        if (std::abs(rate - std::round(rate)) < 1e-9 * rate)
            rate = std::round(rate);
        Node& root = world_.nodeAt(world_.played.root);
        setWithin(root, attr::rootPhysicsHz, rate);
        const double length = 1 / root.get(attr::rootPhysicsHz);
        if (lengths.max > 1.01 * length || lengths.min < 0.99 * length)
            world_.omissions.add("the fork's steps are not as long as the program's",
                                 fmt::format("{} takes {:.4g} ms for {:.4g} to {:.4g} ms", root.name, 1000 * length,
                                             1000 * lengths.min, 1000 * lengths.max));
    }

    void addBodies(const CastStates& now) {
        const std::vector<const Body*> found = world_.played.casting->findBodies();
        bodies_.reserve(found.size());
        for (std::size_t index = 0; index < found.size(); ++index) {
            if (!found[index])
                continue;
            const Body& body = *found[index];
            Node& node = world_.nodeAt(world_.played.bodies[index]);
            const std::int64_t first = std::max(body.life.first, step_);
            const bool isLost =
                std::ranges::any_of(body.lost, [&](const Lifespan& lost) { return lost.contains(first); });
            if (isLost && body.life.contains(first))
                world_.omissions.add("bodies whose state is not finite are left out", node.name);
            if (isLost || !body.life.contains(first)) {
                world_.gone.insert(node.id);
                continue;
            }
            ForkedBody& forked = bodies_.emplace_back(world_, body, node);
            byId_.emplace(body.first().id, &forked);
            if (first > step_)
                arrivals_.emplace(first, &forked);
            else
                start(forked, world_.time, now.stateOf(forked.number()));
        }
    }

    void start(ForkedBody& body, double time, const BodyState& state) {
        body.start(time, state);
        if (body.isLed())
            led_.push_back(&body);
    }

    bool hasWhatToHold(const JointInfo& joint) const {
        const auto isDynamic = [&](Id id) { return id != 0 && byId_.at(id)->info().type == BodyType::Dynamic; };
        return byId_.contains(joint.a) && (joint.b == 0 || byId_.contains(joint.b)) &&
               (isDynamic(joint.a) || isDynamic(joint.b));
    }

    void addJoints(const CastStates& now) {
        std::unordered_map<Id, const Joint*> unused;
        for (const Joint& joint : footage_.cast->joints)
            unused.emplace(joint.first().id, &joint);
        const std::vector<ReadingRow> readings = readingRowsAt(footage_, step_);
        const auto poseOf = [&](Id id) { return id == 0 ? Pose() : now.stateOf(byId_.at(id)->number()).pose; };
        for (std::size_t index = 0; index < world_.played.joints.size(); ++index) {
            const auto entry = unused.extract(world_.played.casting->joints[index]);
            if (!entry)
                continue;
            const Joint& joint = *entry.mapped();
            const JointInfo& info = joint.at(step_);
            Node& node = world_.nodeAt(world_.played.joints[index]);
            const bool holds = joint.life.end > step_ && hasWhatToHold(info);
            if (holds && info.kind == JointInfo::Kind::Other)
                world_.omissions.add("joints of a kind that Orrery lacks are left out",
                                     info.missing.empty() ? node.name
                                                          : fmt::format("{} ({})", node.name, info.missing));
            if (!holds || info.kind == JointInfo::Kind::Other) {
                world_.gone.insert(node.id);
                continue;
            }
            JointStart start{joint.startOfA, joint.startOfB, targetOf(info, readings, footage_.info().unit),
                             std::nan("")};
            if (joint.life.contains(step_)) {
                start.a = poseOf(info.a);
                start.b = poseOf(info.b);
                for (const ReadingRow& row : readings)
                    if (row.joint == info.id)
                        start.angle =
                            row.coordinate * (info.kind == JointInfo::Kind::Slider ? footage_.info().unit : 1);
            }
            joints_.emplace_back(world_, joint, node, start);
        }
    }

    /// Through the rest of the capture. A step is read only if something needs it.
    Status readOn(const Progress& progress) {
        StateCursor cursor = StateCursor::ofCast(world_.played.casting->world);
        ForceWatch forces(footage_);
        forces.see(step_, cursor.at(step_));
        bool isKeying = true;
        const bool hasDrives = std::ranges::any_of(joints_, &ForkedJoint::isDriven);
        for (std::int64_t step = step_ + 1; step <= clock_.lastStep(); ++step) {
            ORRERY_TRY(
                progress.reach(static_cast<double>(step - step_) / static_cast<double>(clock_.lastStep() - step_),
                               "Reading the recorded motion"));
            if (forces.isWatching())
                forces.see(step, cursor.at(step));
            if (isKeying && !addKeys(step, cursor, hasDrives)) {
                isKeying = false;
                world_.omissions.add(fmt::format("recorded motion and targets end at {} keys", mostRecordedKeys),
                                     world_.mention(world_.nodeAt(world_.played.root), step));
            }
            for (auto [arrival, end] = arrivals_.equal_range(step); arrival != end; ++arrival)
                start(*arrival->second, clock_.timeOf(step), cursor.at(step)[arrival->second->number()].state());
        }
        noteInterference(forces);
        return {};
    }

    /// False once there are too many.
    bool addKeys(std::int64_t step, StateCursor& cursor, bool hasDrives) {
        std::erase_if(led_, [&](const ForkedBody* body) { return !body->body().life.contains(step); });
        const auto states = led_.empty() ? std::span<const StateRow>() : cursor.at(step);
        for (ForkedBody* body : led_) {
            keyCount_ -= body->keyCount();
            body->follow(step, states[body->number()]);
            keyCount_ += body->keyCount();
        }
        if (hasDrives) {
            std::vector<ReadingRow> readings = readingRowsAt(footage_, step);
            std::ranges::sort(readings, {}, [](const ReadingRow& row) { return Id{row.joint}; });
            for (ForkedJoint& joint : joints_) {
                keyCount_ -= joint.keyCount();
                joint.follow(step, readings);
                keyCount_ += joint.keyCount();
            }
        }
        return keyCount_ < mostRecordedKeys;
    }

    void noteInterference(const ForceWatch& forces) const {
        std::set<Id> named;
        for (const auto& reel : footage_.reels)
            for (const auto [step, id] : reel->teleports)
                if (step > step_ && byId_.contains(id) && named.insert(id).second)
                    world_.omissions.add("the program teleports bodies, and the fork does not",
                                         world_.mention(byId_.at(id)->node(), step));
        std::multimap<std::int64_t, Id> inOrder;
        for (const auto& [number, step] : forces.pushed())
            inOrder.emplace(step - 1, footage_.cast->bodies[number].first().id);
        for (const auto& [step, id] : inOrder)
            if (byId_.contains(id) && !named.contains(id))
                world_.omissions.add("the program seems to push bodies or set their velocities, and the fork does not",
                                     world_.mention(byId_.at(id)->node(), step));
    }

    const ForkedWorld& world_;
    const WorldFootage& footage_;
    const StepClock& clock_;
    std::int64_t step_;
    std::vector<ForkedBody> bodies_;
    std::vector<ForkedJoint> joints_;
    std::unordered_map<Id, ForkedBody*> byId_;
    std::multimap<std::int64_t, ForkedBody*> arrivals_;
    std::vector<ForkedBody*> led_;
    std::size_t keyCount_ = 0;
};

} // namespace

Status forkWorld(const ForkedWorld& world, const Progress& progress) {
    return WorldFork(world).run(progress);
}

} // namespace orrery::captured
