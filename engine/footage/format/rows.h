#pragma once

#include "engine/footage/format/wire.h"
#include "engine/physics/body.h"

/// The rows of a step, laid out as in the file.
namespace orrery::captured {

/// The world's ID, the length, the flags and the count of states.
inline constexpr std::size_t stepHeadSize = 17;

struct StateRow {
    static constexpr std::uint32_t asleep = 1;

    Id body = 0;
    std::uint32_t flags = 0;
    Vec3 position{0};
    Vec4f rotation{0, 0, 0, 1};
    Vec3f velocity{0};
    Vec3f spin{0};

    /// Whether it has a number that is not finite, or is far beyond any world.
    bool isLost() const;
    /// Becomes the next row of its body, which is in the world's unit. If that has no place, it stays where it is, with
    /// velocities that are not numbers.
    void follow(const StateRow& next, double unit);
    Pose pose() const { return {position, turnFrom(rotation)}; }
    BodyState state() const { return {pose(), velocity, spin, (flags & asleep) != 0}; }
};

struct ContactRow {
    Id a = 0;
    Id b = 0;
    Vec3f point{0};
    Vec3f normal{0};
    float gap = 0;
    float impulse = 0;
};

#pragma pack(push, 4)
struct ReadingRow {
    Id joint = 0;
    double coordinate = 0;
    float speed = 0;
    float effort = 0;
    float target = 0;
    Vec3f force{0};
    Vec3f torque{0};
};
#pragma pack(pop)

static_assert(sizeof(StateRow) == 72 && sizeof(ContactRow) == 40 && sizeof(ReadingRow) == 48);

} // namespace orrery::captured
