#include "engine/analysis/quantities.h"

#include "engine/analysis/measurements.h"
#include "engine/plan/body_parts.h"
#include "engine/playback/script_effects.h"
#include "engine/recording/contact_replay.h"

#include <ranges>
#include <set>
#include <utility>

namespace orrery {
namespace {

Vec3 partsOf(const Energy& energy) {
    return {energy.kinetic, energy.potential, energy.total()};
}

bool applies(Quantity quantity, const Node& node) {
    return quantity != Quantity::Energy || node.isEver(BodyType::Dynamic);
}

bool isBelowScript(const Occurrences& occurrences, std::size_t index) {
    while (index != noIndex && !occurrences[index].node->hasScript())
        index = occurrences[index].parent;
    return index != noIndex;
}

double forceOn(std::size_t body, std::span<const Contact> contacts, const WorldDef& def) {
    double impulse = 0;
    for (const Contact& contact : contacts)
        impulse += contact.a == body || contact.b == body ? contact.impulse : 0;
    return impulse * def.stepsPerSecond;
}

std::vector<PlotSubject> worldsOf(const Playback& playback, std::span<const std::size_t> occurrences) {
    std::set<std::size_t> chosen;
    for (const std::size_t top : occurrences) {
        chosen.insert(playback.worldOf(top));
        for (std::size_t index = top; index < playback.occurrences()[top].end; ++index)
            if (playback.bodyDefOf(index))
                chosen.insert(playback.worldOf(index));
    }
    std::vector<PlotSubject> subjects;
    for (std::size_t world = 0; world < playback.worlds.size(); ++world)
        if (playback.worlds[world].def->needsStepping() && (occurrences.empty() || chosen.contains(world)))
            subjects.push_back({world});
    return subjects;
}

std::vector<std::size_t> bodiesOfJoint(const Playback& playback, std::size_t joint) {
    for (const PlayedWorld& world : playback.worlds) {
        const auto found = std::ranges::find(world.joints, joint);
        if (found == world.joints.end())
            continue;
        const WorldJoint& def = world.def->joints[static_cast<std::size_t>(found - world.joints.begin())];
        if (def.b == noIndex)
            return {world.bodies[def.a]};
        return {world.bodies[def.a], world.bodies[def.b]};
    }
    return {};
}

/// A joint stands for its bodies. A push, a probe or a part that has no body below it stands for the body that it is
/// on.
std::vector<std::size_t> standInsFor(const Playback& playback, std::span<const std::size_t> occurrences) {
    std::vector<std::size_t> found;
    for (const std::size_t top : occurrences) {
        const Occurrence& occurrence = playback.occurrences()[top];
        const auto isBody = [&](std::size_t index) { return playback.bodyDefOf(index) != nullptr; };
        if (std::ranges::any_of(std::views::iota(top, std::size_t{occurrence.end}), isBody))
            found.push_back(top);
        else if (occurrence.node->type == NodeType::Joint)
            std::ranges::copy(bodiesOfJoint(playback, top), std::back_inserter(found));
        else if (const std::size_t body = coveringBody(playback.occurrences(), top); body != noIndex)
            found.push_back(body);
    }
    return found;
}

} // namespace

std::span<const QuantityInfo> quantityTable() {
    static const std::vector<QuantityInfo::Component> energies{
        {"kinetic", "kinetic_energy_J"}, {"potential", "potential_energy_J"}, {"total", "total_energy_J"}};
    static const std::vector<QuantityInfo> table{
        {Quantity::Position, "Position", "m", {{"x", "x_m"}, {"y", "y_m"}, {"z", "z_m"}}},
        {Quantity::Speed, "Speed", "m/s", {{"", "speed_m_per_s"}}},
        {Quantity::Energy, "Energy", "J", energies},
        {Quantity::ContactForce, "Contact force", "N", {{"", "contact_force_N"}}},
        {Quantity::WorldEnergy, "World energy", "J", energies, true},
        {Quantity::StepTime, "Step time", "ms", {{"", "step_time_ms"}}, true}};
    return table;
}

const QuantityInfo& infoOf(Quantity quantity) {
    return quantityTable()[static_cast<std::size_t>(quantity)];
}

std::vector<PlotSubject> subjectsOf(const Playback& playback, Quantity quantity,
                                    std::span<const std::size_t> occurrences) {
    if (infoOf(quantity).isOfWorld)
        return worldsOf(playback, occurrences);
    std::vector<PlotSubject> subjects;
    std::vector<PlotSubject> perhapsMoved;
    std::vector<bool> isTaken(playback.occurrences().size());
    for (const std::size_t top : standInsFor(playback, occurrences)) {
        for (std::size_t index = top; index < playback.occurrences()[top].end; ++index) {
            const BodyDef* body = playback.bodyDefOf(index);
            const Node& node = *playback.occurrences()[index].node;
            if (!body || isTaken[index] || !applies(quantity, node))
                continue;
            // A group stands for what moves in it, and then for what a script there may move.
            const bool isStill =
                index != top && body->properties.type == BodyType::Static &&
                !(node.isEver(BodyType::Kinematic) && playback.worlds[playback.worldOf(index)].def->scripting);
            if (isStill && !isBelowScript(playback.occurrences(), index))
                continue;
            isTaken[index] = true;
            (isStill ? perhapsMoved : subjects).push_back({playback.worldOf(index), playback.bodyOf[index]});
        }
    }
    subjects.insert(subjects.end(), perhapsMoved.begin(), perhapsMoved.end());
    return subjects;
}

std::string nameOf(const Playback& playback, const PlotSubject& subject) {
    return subject.body == noIndex ? playback.nameOf(subject.world)
                                   : playback.pathOf(playback.worlds[subject.world].bodies[subject.body]);
}

QuantityScan::QuantityScan(std::shared_ptr<const Playback> playback, Quantity quantity,
                           std::vector<PlotSubject> subjects, double until)
    : playback_(std::move(playback)), quantity_(quantity), subjects_(std::move(subjects)), until_(until),
      values_(subjects_.size() * infoOf(quantity).parts.size()) {
    for (const PlotSubject& subject : subjects_)
        cursors_.emplace(subject.world,
                         Cursor{0, std::make_shared<ContactReplay>(playback_->worlds[subject.world].def)});
}

ScanProgress QuantityScan::advance(TimeLimit limit) {
    ScanProgress progress{};
    do {
        progress = ScanProgress::Finished;
        for (auto& [world, cursor] : cursors_) {
            const Readable readable = readableOf(playback_->worlds[world], until_);
            if (cursor.step <= readable.lastStep)
                measureStep(world, cursor);
            progress = std::max(progress, readable.progressAt(cursor.step));
        }
    } while (progress == ScanProgress::OutOfTime && !limit.hasPassed());
    return progress;
}

QuantityScan::Values QuantityScan::take() {
    return std::exchange(values_, Values(values_.size()));
}

void QuantityScan::measureStep(std::size_t world, Cursor& cursor) {
    const WorldDef& def = *playback_->worlds[world].def;
    const Recording& recording = playback_->worlds[world].run->recording();
    const std::int64_t step = cursor.step++;
    const auto frame = recording.frame(step);
    const auto colliders = collidersAt(playback_->worlds[world], def.timeOf(step));
    const WorldSample sample(playback_->worlds[world], *colliders, *frame, def.timeOf(step));

    const auto measure = [&](std::size_t body) {
        if (quantity_ == Quantity::WorldEnergy)
            return partsOf(sample.energy());
        if (quantity_ == Quantity::StepTime)
            return Vec3(step == 0 ? noValue : 1000.0 * recording.steps(step, step).front().seconds);
        const auto measured = sample.measure(body);
        if (!measured)
            return Vec3(noValue);
        switch (quantity_) {
        case Quantity::Position: return measured->state.pose.position;
        case Quantity::Speed: return Vec3(length(measured->state.velocity));
        case Quantity::Energy: return measured->energy ? partsOf(*measured->energy) : Vec3(noValue);
        case Quantity::ContactForce:
        case Quantity::WorldEnergy:
        case Quantity::StepTime: break;
        }
        return Vec3(isSimulated(measured->type) ? measured->state.contactForce
                                                : forceOn(body, cursor.replay->at(recording, step), def));
    };
    const std::size_t parts = infoOf(quantity_).parts.size();
    for (std::size_t subject = 0; subject < subjects_.size(); ++subject) {
        if (subjects_[subject].world != world)
            continue;
        const Vec3f values = measure(subjects_[subject].body);
        for (std::size_t part = 0; part < parts; ++part)
            values_[subject * parts + part].push_back(values[static_cast<int>(part)]);
    }
}

} // namespace orrery
