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

double forceOn(std::size_t body, std::span<const Contact> contacts, double rate) {
    double impulse = 0;
    for (const Contact& contact : contacts)
        impulse += contact.a == body || contact.b == body ? contact.impulse : 0;
    return impulse * rate;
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

std::vector<PlotSubject> jointSubjectsOf(const Playback& playback, const QuantityInfo& quantity,
                                         std::span<const std::size_t> occurrences) {
    std::vector<bool> isChosen(playback.occurrences().size());
    for (const std::size_t top : occurrences) {
        for (std::size_t index = top; index < playback.occurrences()[top].end; ++index)
            isChosen[index] = true;
    }
    std::vector<PlotSubject> subjects;
    for (std::size_t index = 0; index < playback.worlds.size(); ++index) {
        const PlayedWorld& world = playback.worlds[index];
        for (std::size_t joint = 0; joint < world.joints.size(); ++joint) {
            if (!isChosen[world.joints[joint]] && !isChosen[world.bodies[world.def->joints[joint].a]])
                continue;
            if (!quantity.isOfFreedom())
                subjects.push_back({.world = index, .joint = joint});
            else
                for (const Freedom& freedom : freedomsOf(*playback.occurrences()[world.joints[joint]].node))
                    if (freedom.turns() == (quantity.of == QuantityInfo::Of::Turn))
                        subjects.push_back({.world = index, .joint = joint, .freedom = freedom});
        }
    }
    return subjects;
}

double measureJoint(Quantity quantity, const Freedom& freedom, const JointState& state) {
    using enum Quantity;
    if (!state.holds)
        return noValue;
    if (quantity == JointAngle || quantity == JointTravel)
        return freedom.coordinateIn(state);
    if (quantity == TurnSpeed || quantity == SlideSpeed)
        return freedom.speedIn(state);
    if (quantity == TurnEffort || quantity == SlideEffort)
        return freedom.effortIn(state);
    if (quantity == JointError)
        return 1000.0 * state.error;
    return length(Vec3(quantity == JointForce ? state.force : state.torque));
}

} // namespace

std::span<const QuantityInfo> quantityTable() {
    using Of = QuantityInfo::Of;
    static const std::vector<QuantityInfo::Component> energies{
        {"kinetic", "kinetic_energy_J"}, {"potential", "potential_energy_J"}, {"total", "total_energy_J"}};
    static const std::vector<QuantityInfo> table{
        {Quantity::Position, "Position", "m", {{"x", "x_m"}, {"y", "y_m"}, {"z", "z_m"}}},
        {Quantity::Speed, "Speed", "m/s", {{"", "speed_m_per_s"}}},
        {Quantity::Energy, "Energy", "J", energies},
        {Quantity::ContactForce, "Contact force", "N", {{"", "contact_force_N"}}},
        {Quantity::JointAngle, "Joint angle", "°", {{"", "angle_deg"}}, Of::Turn},
        {Quantity::JointTravel, "Joint travel", "m", {{"", "travel_m"}}, Of::Slide},
        {Quantity::TurnSpeed, "Joint speed", "°/s", {{"", "speed_deg_per_s"}}, Of::Turn},
        {Quantity::SlideSpeed, "Joint speed", "m/s", {{"", "speed_m_per_s"}}, Of::Slide},
        {Quantity::TurnEffort, "Joint effort", "N·m", {{"", "effort_N_m"}}, Of::Turn},
        {Quantity::SlideEffort, "Joint effort", "N", {{"", "effort_N"}}, Of::Slide},
        {Quantity::JointForce, "Joint force", "N", {{"", "force_N"}}, Of::Joint},
        {Quantity::JointTorque, "Joint torque", "N·m", {{"", "torque_N_m"}}, Of::Joint},
        {Quantity::JointError, "Joint error", "mm", {{"", "error_mm"}}, Of::Joint},
        {Quantity::WorldEnergy, "World energy", "J", energies, Of::World},
        {Quantity::StepTime, "Step time", "ms", {{"", "step_time_ms"}}, Of::World}};
    return table;
}

const QuantityInfo& infoOf(Quantity quantity) {
    return quantityTable()[static_cast<std::size_t>(quantity)];
}

std::vector<PlotSubject> subjectsOf(const Playback& playback, Quantity quantity,
                                    std::span<const std::size_t> occurrences) {
    if (infoOf(quantity).isOfWorld())
        return worldsOf(playback, occurrences);
    if (infoOf(quantity).isOfJoint())
        return jointSubjectsOf(playback, infoOf(quantity), occurrences);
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
    if (subject.joint != noIndex)
        return playback.pathOf(playback.worlds[subject.world].joints[subject.joint]);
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
    if (infoOf(quantity_).isOfJoint())
        return measureJoints(world, step);
    const auto frame = recording.frame(step);
    const auto colliders = collidersAt(playback_->worlds[world], def.timeOf(step));
    const WorldSample sample(playback_->worlds[world], *colliders, *frame, def.timeOf(step));

    const auto measure = [&](std::size_t body) {
        if (quantity_ == Quantity::WorldEnergy)
            return partsOf(sample.energy());
        if (quantity_ == Quantity::StepTime)
            return Vec3(step == 0 || def.isCaptured() ? noValue : 1000.0 * recording.steps(step, step).front().seconds);
        const auto measured = sample.measure(body);
        if (!measured)
            return Vec3(noValue);
        if (quantity_ == Quantity::Position)
            return measured->state.pose.position;
        if (quantity_ == Quantity::Speed)
            return Vec3(length(measured->state.velocity));
        if (quantity_ == Quantity::Energy)
            return measured->energy ? partsOf(*measured->energy) : Vec3(noValue);
        return Vec3(isSimulated(measured->type) ? measured->state.contactForce
                                                : forceOn(body, cursor.replay->at(recording, step), def.rateAt(step)));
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

void QuantityScan::measureJoints(std::size_t world, std::int64_t step) {
    const Recording& recording = playback_->worlds[world].run->recording();
    for (std::size_t index = 0; index < subjects_.size(); ++index)
        if (const PlotSubject& subject = subjects_[index]; subject.world == world)
            values_[index].push_back(static_cast<float>(
                measureJoint(quantity_, subject.freedom, recording.jointAt(static_cast<double>(step), subject.joint))));
}

} // namespace orrery
