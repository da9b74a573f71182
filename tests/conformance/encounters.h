#pragma once

#include "tests/conformance/backends.h"
#include "tests/script/scripted.h"

/// For the suites about what characters and triggers meet.
namespace orrery::test::conformance {

inline constexpr std::string_view weightless = R"("settings": {"gravity": [0, 0, 0]})";

/// A node, with a comma in front. `body` and `more` are members, and each of `more` ends in a comma.
inline std::string thing(int id, std::string_view name, const Vec3& at, std::string_view shape, std::string_view body,
                         std::string_view more = {}) {
    return fmt::format(R"(, {{"id": {}, "name": "{}", "position": [{}, {}, {}], {} "shape": {{{}}}, "body": {{{}}}}})",
                       id, name, at.x, at.y, at.z, more, shape, body);
}

inline std::string boxOf(double x, double y, double z) {
    return fmt::format(R"("type": "box", "size": [{}, {}, {}])", x, y, z);
}

inline std::string ballOf(double radius) {
    return fmt::format(R"("type": "sphere", "radius": {})", radius);
}

inline std::string dynamicOf(double mass, const Vec3& velocity = Vec3(0)) {
    return fmt::format(R"("type": "dynamic", "mass": {}, "velocity": [{}, {}, {}])", mass, velocity.x, velocity.y,
                       velocity.z);
}

inline constexpr std::string_view staticBody = R"("type": "static")";
inline constexpr std::string_view kinematicBody = R"("type": "kinematic")";

/// A member with a track of two keys.
inline std::string trackOf(std::string_view attribute, double start, const Vec3& from, double end, const Vec3& to,
                           std::string_view ease = "linear") {
    return fmt::format(R"("tracks": {{"{}": [{{"time": {}, "value": [{}, {}, {}], "ease": "{}"}},
                                             {{"time": {}, "value": [{}, {}, {}]}}]}},)",
                       attribute, start, from.x, from.y, from.z, ease, end, to.x, to.y, to.z);
}

/// A scene on the backend under test, whose scripts run.
class Watched : public Scripted {
public:
    explicit Watched(const Scene& scene) : Scripted(Tried::adapted(scene)) {}

    BodyState state(std::string_view path, double time) {
        const Moment moment = at(time);
        const BodyState* found = moment.stateOf(occurrence(path));
        return found ? *found : BodyState();
    }

    std::size_t world() const { return isFlat() ? playback().worlds.size() - 1 : 0; }

    std::vector<Event> recordedEvents(double until) {
        at(until);
        const PlayedWorld& played = playback().worlds[world()];
        return played.run->recording().events(0, played.def->firstStepFrom(until));
    }

    /// Each as "1.5 trigger_enter /Zone /Ball", to a tenth of a second.
    std::string events(double until) {
        const PlayedWorld& played = playback().worlds[world()];
        std::vector<std::string> lines;
        for (const Event& event : recordedEvents(until))
            lines.push_back(fmt::format("{:.1f} {} {} {}", played.def->timeOf(event.step), nameOf(event.type),
                                        pathOf(played.bodies[event.a]), pathOf(played.bodies[event.b])));
        return fmt::to_string(fmt::join(lines, "; "));
    }
};

} // namespace orrery::test::conformance
