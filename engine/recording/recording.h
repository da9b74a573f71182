#pragma once

#include "engine/world/event.h"
#include "engine/world/world_def.h"

namespace orrery {

struct Checkpoint;
struct ScriptStep;
class StepArchive;
class StoredBytes;
class StoredFrame;
class StoredJoints;
struct Stretch;

struct RecordedStep {
    std::shared_ptr<const StoredFrame> frame;   // Steps at rest share one, as do runs that begin alike.
    std::shared_ptr<const StoredBytes> events;  // Null for none.
    std::shared_ptr<const StoredJoints> joints; // Null if none holds.
    std::shared_ptr<const ScriptStep> scripts;  // What they did on the way to this step. Null without scripts.
    float seconds = 0; // How long it took to simulate: the one thing that differs from run to run.
};

/// The steps of one world from step 0 on. One thread appends while any others read; a step never changes.
class Recording {
public:
    struct Failure {
        std::string cause;
        std::size_t body = noIndex;
        std::shared_ptr<const ScriptStep> scripts; // The step in which a script failed.
    };

    /// In bytes, with what it shares with other recordings.
    struct Size {
        std::size_t motion = 0; // Frames, joints and events, in memory or on disk.
        std::size_t checkpoints = 0;
        std::size_t index = 0; // Where each step is, and what scripts did in it.
    };

    explicit Recording(std::shared_ptr<const WorldDef> def);
    ~Recording();

    /// Before the first step. Only the first call counts.
    void begin(Colliders colliders);
    /// In place of any steps: nothing ever moves, so it has every step from now on.
    void holdStill();
    /// In place of any steps: it has those of the archive, and no others. If that cannot be read, it has none again.
    void adopt(std::shared_ptr<const StepArchive> archive);
    /// Before the step in which new bodies appear. The def has the earlier ones first, in the slots that they had.
    void grow(std::shared_ptr<const WorldDef> def, const Colliders& added);
    /// These three ignore what it already has.
    void append(std::int64_t step, RecordedStep recorded);
    void append(std::shared_ptr<const Stretch> stretch);
    void append(std::shared_ptr<const Checkpoint> checkpoint);
    /// What was recorded stays.
    void stop(Failure failure);

    /// With the bodies so far. Read it before frames and colliders, which may have more by then.
    std::shared_ptr<const WorldDef> def() const;
    /// -1 before the first, and `neverStep` if the world needs no stepping.
    std::int64_t lastStep() const;
    /// Null if the step is not recorded.
    std::shared_ptr<const Frame> frame(std::int64_t step) const;
    /// Interpolated between two steps. It must have both.
    Frame frameAt(double step) const;
    /// One slot of a frame, without unpacking the others.
    std::optional<BodyState> stateAt(std::int64_t step, std::size_t slot) const;
    /// Interpolated between two steps. It does not hold at a step that is not recorded.
    JointState jointAt(double step, std::size_t joint) const;
    /// Steps that have the same one have equal frames. Null if the step is not recorded.
    std::shared_ptr<const StoredFrame> storedFrame(std::int64_t step) const;
    /// Those from `first` to `last` that it has, in order. None if the world needs no stepping, nor from an archive.
    std::vector<RecordedStep> steps(std::int64_t first, std::int64_t last) const;
    /// What they did on the way to this step. Null without scripts, and if it is not recorded.
    std::shared_ptr<const ScriptStep> scripts(std::int64_t step) const;
    std::vector<Event> events(std::int64_t first, std::int64_t last) const;
    /// Nothing unless an archive holds them. `ContactReplay` finds them either way.
    std::optional<std::vector<Contact>> contacts(std::int64_t step) const;
    /// The latest one before the step that it has kept, or null.
    std::shared_ptr<const Checkpoint> checkpointBefore(std::int64_t step) const;
    /// Null before `begin`.
    std::shared_ptr<const Colliders> colliders() const;
    std::optional<Failure> failure() const;
    Size size() const;
    /// The sum of that.
    std::size_t bytes() const;
    /// Whether it has the step, or never will.
    bool isSettled(std::int64_t step) const;
    void waitUntilSettled(std::int64_t step) const;

private:
    struct Contents;

    std::unique_ptr<Contents> contents_;
};

} // namespace orrery
