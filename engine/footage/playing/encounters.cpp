#include "engine/footage/playing/encounters.h"

#include "engine/footage/playing/step_reader.h"
#include "engine/world/stepper/encounters.h"

namespace orrery::captured {
namespace {

/// Calls `visit` with those of the first list whose bodies do not meet in the second.
template <class Visit>
void forEachOnlyIn(std::span<const Encounters::Meeting> list, std::span<const Encounters::Meeting> other,
                   const Visit& visit) {
    auto next = other.begin();
    for (const Encounters::Meeting& meeting : list) {
        while (next != other.end() && next->bodies < meeting.bodies)
            ++next;
        if (next == other.end() || next->bodies != meeting.bodies)
            visit(meeting);
    }
}

/// A joint that can break has broken if it goes while its bodies stay.
void addBreaks(const Roles& roles, std::int64_t step, const FrameOnDemand& frame, std::vector<Event>& events) {
    const WorldDef& def = *roles.def;
    for (std::size_t number = 0; number < def.joints.size(); ++number) {
        const WorldJoint& joint = def.joints[number];
        if (joint.life.end != step || joint.breakForce == infinity || !def.bodies[joint.a].life.contains(step) ||
            (joint.b != noIndex && !def.bodies[joint.b].life.contains(step)) || !roles.joints[number])
            continue;
        const JointInfo& info = roles.joints[number]->last();
        const Pose pose = def.place(def.bodies[joint.a].transform, def.timeOf(step), frame()).pose;
        events.push_back(
            {step, EventType::JointBreak, number, joint.a, pose.apply(info.inA.position), joint.breakForce});
    }
}

} // namespace

Encounters Encounters::at(const Roles& roles, std::int64_t step) {
    const double unit = roles.world->info().unit;
    const std::vector<ContactRow> rows = contactRowsAt(*roles.world, step);
    Encounters found;
    found.contacts.reserve(rows.size());
    for (const ContactRow& row : rows) {
        Contact contact{roles.bodyOf(row.a),         roles.bodyOf(row.b), Vec3(row.point) * unit,
                        normalize(Vec3(row.normal)), row.gap * unit,      row.impulse * unit};
        if (contact.a == noIndex || contact.b == noIndex || contact.a == contact.b || !isFinite(contact.point))
            continue;
        if (!isFinite(contact.normal))
            contact.normal = unitAxis(1);
        if (!std::isfinite(contact.impulse))
            contact.impulse = 0;
        if (!std::isfinite(contact.gap) || !(contact.impulse > 0 || contact.gap <= touchingGap))
            continue;
        const auto isTrigger = [&](std::size_t body) { return roles.bodies[body]->at(step).isTrigger; };
        if (isTrigger(contact.b))
            std::swap(contact.a, contact.b);
        (isTrigger(contact.a) ? found.overlaps : found.contacts).push_back(contact);
    }
    return found;
}

std::vector<Encounters::Meeting> Encounters::meetings() const {
    std::vector<Meeting> all;
    const auto add = [](std::vector<Meeting>& list, const Meeting& meeting) {
        if (!list.empty() && list.back().bodies == meeting.bodies)
            list.back().impulse += meeting.impulse;
        else
            list.push_back(meeting);
    };
    for (const Contact& contact : contacts)
        add(all, {std::minmax(contact.a, contact.b), false, contact.point, contact.impulse});
    for (const Contact& overlap : overlaps)
        add(all, {{overlap.a, overlap.b}, true, overlap.point});
    std::ranges::stable_sort(all, {}, &Meeting::bodies);
    std::vector<Meeting> merged;
    for (const Meeting& meeting : all)
        add(merged, meeting);
    return merged;
}

std::vector<Event> eventsBetween(const Roles& roles, std::span<const Encounters::Meeting> before,
                                 std::span<const Encounters::Meeting> now, std::int64_t step,
                                 const FrameOnDemand& frame) {
    using enum EventType;
    std::vector<Event> events;
    forEachOnlyIn(now, before, [&](const Encounters::Meeting& meeting) {
        events.push_back({step, meeting.isOfTrigger ? TriggerEnter : ContactBegin, meeting.bodies.first,
                          meeting.bodies.second, meeting.point, meeting.impulse});
    });
    forEachOnlyIn(before, now, [&](const Encounters::Meeting& meeting) {
        events.push_back({step, meeting.isOfTrigger ? TriggerExit : ContactEnd, meeting.bodies.first,
                          meeting.bodies.second, meeting.point});
    });
    addBreaks(roles, step, frame, events);
    return events;
}

} // namespace orrery::captured
