#include "engine/why/words.h"

#include "engine/analysis/findings.h"
#include "engine/core/text.h"

namespace orrery {
namespace {

bool isBrief(const Explanation::Link& link) {
    return link.until - link.time < 0.1;
}

} // namespace

std::string_view nameOf(Influence kind) {
    using enum Influence;
    switch (kind) {
    case StartingVelocity: return "starting_velocity";
    case Spawn: return "spawn";
    case Push: return "push";
    case Keys:
    case TypeKey: return "key";
    case Walk: return "walk";
    case ScriptForce:
    case ScriptVelocity:
    case ScriptTeleport:
    case ScriptMove:
    case ScriptChange: return "script";
    case ProgramForce:
    case ProgramTeleport:
    case ProgramMove: return "program";
    case Gravity: return "gravity";
    case Wind:
    case FieldGravity: return "field";
    case Motor: return "motor";
    case Spring: return "spring";
    case Contact: return "contact";
    case Joint: return "joint";
    case Carrier: return "carrier";
    case Overlap: return "overlap";
    case Support:
    case Removal:
    case Break: break;
    }
    return "lost_support";
}

std::string periodOf(const Explanation::Link& link) {
    const std::string start = formatNumber(link.time, 3);
    return isBrief(link) ? start + " s" : fmt::format("{} to {} s", start, formatNumber(link.until, 3));
}

std::string scriptLineOf(const Explanation::Link& link) {
    return link.line > 0 ? fmt::format("line {} of {}'s script", link.line, link.from.name)
                         : link.from.name + "'s script";
}

std::string wordsFor(const Explanation::Link& link, bool isFirst, double speed) {
    using enum Influence;
    const std::string& from = link.from.name;
    const std::string& to = link.to.name;
    const std::string script = scriptLineOf(link);
    const std::string strength = link.impulse > 0 ? " with " + formatAmount(link.impulse, "N·s") : "";
    const std::string moving = formatAmount(speed, "m/s");
    switch (link.kind) {
    case StartingVelocity: return speed > 0 ? fmt::format("{} starts at {}", to, moving) : to + " starts with a spin";
    case Spawn: return fmt::format("{} spawns{}", to, speed > 0 ? " at " + moving : "");
    case Push: return fmt::format("the push {} kicks {}{}", from, to, strength);
    case Keys:
        if (!link.joint.path.empty())
            return fmt::format("keys control {}", to);
        return from == to ? fmt::format("keys move {}", to) : fmt::format("the keys of {} move {}", from, to);
    case TypeKey: return fmt::format("a key of body.type lets go of {}", to);
    case Walk: return fmt::format("{} walks, at its body.velocity", to);
    case ScriptForce: return fmt::format("{} pushes {}{}", script, to, strength);
    case ScriptVelocity: return fmt::format("{} sets the velocity of {}", script, to);
    case ScriptTeleport: return fmt::format("{} teleports {}", script, to);
    case ScriptMove: return fmt::format("{} moves {}", script, to);
    case ScriptChange: return fmt::format("{} changes {}", script, to.empty() ? "the world" : to);
    case ProgramForce: return fmt::format("the program pushes {}{}, as nothing that is recorded does", to, strength);
    case ProgramTeleport: return fmt::format("the program teleports {}", to);
    case ProgramMove: return fmt::format("the program moves {}", to);
    case Gravity: return fmt::format("gravity pulls {} down", to);
    case Wind: return fmt::format("the wind of {} blows {}{}", from, to, strength);
    case FieldGravity: return fmt::format("the gravity of {} pulls {}", from, to);
    case Motor: return fmt::format("{} drives {}", from, to);
    case Spring: return fmt::format("the spring of {} moves {}", from, to);
    case Contact: return fmt::format("{} {} {}{}", from, isBrief(link) ? "knocks" : "pushes", to, strength);
    case Joint: return fmt::format("{} moves {} through {}", from, to, link.joint.name);
    case Carrier: return fmt::format("{} carries {}", from, to);
    case Overlap:
        return isFirst ? fmt::format("{} overlaps {}, and is forced out", to, from)
                       : fmt::format("{} lands inside {}, and forces it away", from, to);
    case Support: return fmt::format("{} no longer holds {} up", from, to);
    case Removal: return fmt::format("{} despawns, and no longer holds {} up", from, to);
    case Break: break;
    }
    return fmt::format("{} lets go of {}", from, to);
}

} // namespace orrery
