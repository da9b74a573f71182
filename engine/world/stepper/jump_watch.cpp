#include "engine/world/stepper/jump_watch.h"

#include "engine/curves/jumps.h"
#include "engine/world/scripts/scripting.h"

#include <utility>

namespace orrery {
namespace {

/// No script means a body to reach this speed within one step, however large it is.
constexpr double fastestStart = 100;

/// Of the keys that move a body: its own, and those above it as far as a simulated body.
std::optional<double> lastKeyedJump(const WorldDef& def, const BodyDef& body, double from, double to,
                                    const Frame& frame) {
    std::optional<double> last;
    for (std::size_t index = body.transform; index != noIndex; index = def.transforms[index].parent) {
        const TransformDef& transform = def.transforms[index];
        if (index != body.transform) {
            last = std::max(last, lastJumpOf(transform.scale, from, to));
            if (transform.slot < frame.size() && frame[transform.slot])
                break;
        }
        last = std::max({last, lastJumpOf(transform.position, from, to), lastJumpOf(transform.rotation, from, to)});
    }
    return last;
}

/// Whether a corner of the bounds goes far, in a way that does not follow from the step before.
bool isSudden(const Bounds& bounds, const Pose& earlier, const Pose& from, const Pose& to, double seconds) {
    const double far = std::min(2 * bounds.radius(), fastestStart * seconds);
    for (int index = 0; index < 8; ++index) {
        const Vec3 corner = bounds.corner(index);
        const Vec3 last = from.apply(corner) - earlier.apply(corner);
        if (distance(to.apply(corner) - from.apply(corner), last) > std::max(far, 1.5 * length(last)))
            return true;
    }
    return false;
}

} // namespace

void JumpWatch::notice(const WorldDef& def, const ScriptCommand& command) {
    if (const auto* teleport = std::get_if<command::Teleport>(&command))
        noticePlacing(teleport->body);
    const auto* change = std::get_if<command::Alter>(&command);
    if (!change || (change->property != Property::Position && change->property != Property::Rotation))
        return;
    const std::vector<Member>& members = def.scripting->members;
    for (std::size_t member = change->member; member < members[change->member].end; ++member)
        if (members[member].body != noIndex)
            noticePlacing(members[member].body);
}

bool JumpWatch::isPlaced(const WorldDef& def, std::size_t body) const {
    while (body != noIndex && !placed_.contains(body))
        body = def.bodies[body].properties.carrier;
    return body != noIndex;
}

std::optional<Pose> JumpWatch::landingOf(const Arrangement& now, std::size_t body, const Pose& from,
                                         const Frame& frame) {
    const WorldDef& def = now.def;
    const Pose& to = now.bodies[body].pose;
    if (to == from || now.colliders[body]->parts.empty())
        return std::nullopt;
    if (isPlaced(def, body)) {
        origins_[body] = from;
        const auto earlier = lastOrigins_.find(body);
        if (isSudden(now.colliders[body]->bounds, earlier == lastOrigins_.end() ? from : earlier->second, from, to,
                     1 / def.stepsPerSecond))
            return to;
    }
    const double end = def.timeOf(now.step);
    const auto jump = lastKeyedJump(def, def.bodies[body], def.timeOf(now.step - 1), end, frame);
    if (!jump)
        return std::nullopt;
    const double justAfter = *jump + 1e-6 / def.stepsPerSecond;
    return justAfter < end ? def.place(def.bodies[body].transform, justAfter, frame).pose : to;
}

void JumpWatch::finishStep() {
    placed_.clear();
    lastOrigins_ = std::exchange(origins_, {});
}

} // namespace orrery
