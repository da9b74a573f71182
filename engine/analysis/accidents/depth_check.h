#pragma once

#include "engine/analysis/accidents/accident.h"
#include "engine/analysis/findings.h"
#include "engine/analysis/movements.h"
#include "engine/recording/contact_replay.h"

namespace orrery {

/// Finds bodies that sink deep into what they touch, and tells those that are crushed from the others. A pair is
/// measured only when it has moved far enough to be deep, and then a few times a second.
class DepthCheck {
public:
    DepthCheck(const Movements& movements, std::shared_ptr<const WorldDef> def)
        : movements_(movements), walk_(movements.walk()), replay_(std::move(def)) {}

    void check(const Findings& findings, Accidents& accidents);

private:
    using Bodies = std::pair<std::size_t, std::size_t>; // In order.

    /// The time for which a pair has been deep.
    struct Spell {
        std::int64_t since = 0;
        std::int64_t worstStep = 0;
        double deepest = 0;
        bool isExcused = false; // One of them was put there, which is a problem of its own.
        bool isJudged = false;
        std::size_t crushed = noIndex;
    };
    struct Pair {
        double depth = 0; // At most this, when its odometers showed the next.
        double odometer = 0;
        std::int64_t measuredAt = 0;
        std::optional<Spell> spell;
    };
    /// Of a body that is pressed far harder than its weight and its change of speed explain.
    struct Squeeze {
        std::int64_t since = 0;
        std::int64_t until = -2;
    };

    void followForces(Accidents& accidents);
    void followEvents();
    bool isSqueezed(std::size_t body) const;
    bool isContinuous(std::size_t body) const { return walk_.def().bodies[body].properties.continuous; }
    double depthOf(const Bodies& bodies, bool hasJustMet);
    void measure(const Bodies& bodies, Pair& pair, const Findings& findings, const Accidents& accidents);
    void judge(const Bodies& bodies, double depth, Spell& spell, Accidents& accidents);
    std::optional<Accident> crushingOf(std::size_t body);
    void press(Accident& crushing, double depth, Accidents& accidents) const;
    std::span<const Contact> contacts();

    const Movements& movements_;
    const WorldWalk& walk_;
    ContactReplay replay_;
    std::map<Bodies, Pair> pairs_;
    std::vector<Squeeze> squeezes_;
    std::map<std::size_t, Accident> crushings_; // By body.
    std::vector<Contact> contacts_;             // Sorted by pair.
    std::int64_t contactsAt_ = -1;
};

} // namespace orrery
