#pragma once

#include "engine/footage/format/container.h"
#include "engine/footage/format/descriptions.h"
#include "engine/footage/format/rows.h"
#include "engine/world/step_clock.h"
#include "engine/world/world_def.h"

namespace orrery {

class FootageReader;

namespace captured {

/// What a thing was like from each step on, in order.
template <class Info>
struct History {
    struct Version {
        std::int64_t step = 0;
        std::shared_ptr<const Info> info;
    };

    std::vector<Version> versions;

    const Info& first() const { return *versions.front().info; }
    const Info& last() const { return *versions.back().info; }
    const Info& at(std::int64_t step) const {
        return *(std::ranges::upper_bound(versions.begin() + 1, versions.end(), step, {}, &Version::step) - 1)->info;
    }
};

struct Body : History<BodyInfo> {
    Lifespan life{neverStep}; // It starts with its first state.
    Pose start;
    bool moves = false;
    std::vector<Lifespan> lost; // While its state is not finite.
};

struct Joint : History<JointInfo> {
    Lifespan life{neverStep}; // It starts once both its bodies have.
    Pose startOfA;            // Where those were then.
    Pose startOfB;
};

/// Everything that is ever in a world, in the order of the file.
struct Cast {
    History<WorldInfo> world;
    std::vector<Body> bodies;
    std::vector<Joint> joints;
    double firstRate = 0; // Steps a second, or zero before the first.
};

/// Where some steps lie in the file, and all that it takes to read them without those before.
struct Reel {
    struct StepMessage {
        std::int64_t step = 0;
        std::uint64_t offset = 0;
        std::uint32_t size = 0;
        std::uint32_t stateCount = 0;
        std::uint32_t contactCount = 0;
        std::uint32_t stamp = 0; // Of its bytes up to the contacts, to tell a file that has been overwritten.
    };
    /// The records of queries, log lines, values and drawings that follow each other after a step.
    struct Notes {
        std::int64_t step = 0;
        std::uint64_t start = 0;
        std::uint64_t end = 0;
    };
    /// A dynamic body that got to this step by more than its speed can explain.
    struct Teleport {
        std::int64_t step = 0;
        Id body = 0;
    };

    std::int64_t first = 0;
    std::vector<StateRow> opening; // Of the bodies that move, before that step. They are in metres.
    std::vector<StepMessage> messages;
    std::vector<Notes> notes;
    std::vector<Teleport> teleports;
};

std::uint32_t stampOf(ByteSpan bytes);

struct WorldFootage {
    std::shared_ptr<const OpenFile> file;
    Channels channels;
    std::shared_ptr<const ShapeTable> shapes;
    std::shared_ptr<const Cast> cast;
    std::shared_ptr<const StepClock> clock;
    std::vector<std::shared_ptr<const Reel>> reels;
    Digest key; // Tells it from any other in this process.

    /// Has nothing in it, and stands in for a world whose capture is not there.
    static std::shared_ptr<const WorldFootage> blank();
    const WorldInfo& info() const { return cast->world.first(); }
    double length() const { return clock->timeOf(clock->lastStep()); }
    const Reel& reelOf(std::int64_t step) const;
};

} // namespace captured

/// A capture as far as it has been read. It never changes, and its steps stay in the file until they are wanted.
struct Footage {
    enum class Ending : std::uint8_t {
        Unread,  // The file has more.
        Open,    // It has no more for now, but its recorder did not close it.
        Closed,  // By its recorder.
        Stopped, // By damage or by a limit.
    };

    std::shared_ptr<FootageReader> reader; // Goes on from here, or from further on.
    std::vector<std::shared_ptr<const captured::WorldFootage>> worlds;
    Ending ending = Ending::Unread;
    std::string obstacle;        // What stopped it, as a clause.
    std::uint64_t bytesRead = 0; // Up to there.
    std::uint64_t fileSize = 0;

    /// Null if it has no such world.
    std::shared_ptr<const captured::WorldFootage> world(captured::Id id) const;
    /// Of its longest world, in seconds.
    double length() const;
};

} // namespace orrery
