#pragma once

#include "engine/footage/footage.h"

#include <set>

namespace orrery::captured {

/// How much of each limit a capture has used. Going past one throws `Unreadable`.
class Allowance {
public:
    void takeNodes(std::size_t count);
    void takeVertices(std::size_t count);
    void takeStep();
    void takeChange();
    /// False once there have been too many to keep.
    bool takeTeleport();

private:
    std::size_t nodes_ = 0;
    std::size_t vertices_ = 0;
    std::size_t steps_ = 0;
    std::size_t changes_ = 0;
    std::size_t teleports_ = 0;
};

/// Takes the messages of one world in order, and keeps its cast and where its steps lie. A message that makes no sense
/// throws `Unreadable`.
class WorldIndex {
public:
    WorldIndex(WorldInfo info, Allowance& allowance);

    double unit() const { return cast_.world.first().unit; }
    void change(WorldInfo info);
    void describe(BodyInfo info);
    void describe(JointInfo info);
    void removeBody(Id id);
    void removeJoint(Id id);
    /// The states are those of the message.
    void addStep(double length, Reel::StepMessage message, ByteSpan states);
    void addNote(const Message& message);

    /// Its cast, clock and reels. The cast is the same object until it changes.
    WorldFootage footage();

private:
    std::int64_t step() const { return clock_.lastStep(); }
    std::size_t bodyNumber(Id id) const;
    template <class Info>
    void addVersion(History<Info>& history, Info info, std::int64_t firstStep);
    void startJoints();
    void beginStep(double length);
    void beginReel();
    void take(const StateRow& row, double length);

    Allowance& allowance_;
    Cast cast_;
    std::shared_ptr<const Cast> sharedCast_; // Null once that has changed.
    StepClock clock_;
    std::unordered_map<Id, std::size_t> bodyNumbers_;
    std::unordered_map<Id, std::size_t> jointNumbers_;
    std::unordered_multimap<Id, std::size_t> jointsAt_; // By body.
    std::vector<StateRow> states_;                      // By body.
    std::set<std::size_t> startingJoints_;
    std::set<std::size_t> leavingBodies_; // These two go with the next step.
    std::set<std::size_t> leavingJoints_;
    std::vector<std::shared_ptr<const Reel>> reels_;
    Reel reel_;
    std::size_t work_ = 0; // That it takes to read all of that reel, in rows.
};

} // namespace orrery::captured
