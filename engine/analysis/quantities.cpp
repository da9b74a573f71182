#include "engine/analysis/quantities.h"

#include "engine/analysis/measurements.h"
#include "engine/analysis/plots/attribute_numbers.h"
#include "engine/analysis/script_log.h"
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

std::array<double, 3> listOf(const Vec3& parts) {
    return {parts.x, parts.y, parts.z};
}

bool applies(Quantity quantity, const Node& node) {
    return quantity != Quantity::Energy || node.isEver(BodyType::Dynamic);
}

bool isBelowScript(const Occurrences& occurrences, std::size_t index) {
    while (index != noIndex && !occurrences[index].node->hasScript())
        index = occurrences[index].parent;
    return index != noIndex;
}

/// From its other body, if it has one, or else from all.
double forceOn(const PlotSubject& subject, std::span<const Contact> contacts, double rate) {
    const auto has = [](const Contact& contact, std::size_t body) {
        return body == noIndex || contact.a == body || contact.b == body;
    };
    double impulse = 0;
    for (const Contact& contact : contacts)
        impulse += has(contact, subject.body) && has(contact, subject.other) ? contact.impulse : 0;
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

std::vector<PlotSubject> jointSubjectsOf(const Playback& playback, const Plotted& plotted,
                                         std::span<const std::size_t> occurrences) {
    const QuantityInfo quantity = plotted.info();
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
                    if (freedom.turns() == (quantity.of == QuantityInfo::Of::Turn) &&
                        (plotted.name.empty() || plotted.name == freedom.name))
                        subjects.push_back({.world = index, .joint = joint, .freedom = freedom});
        }
    }
    return subjects;
}

std::vector<PlotSubject> pairOf(const Playback& playback, const std::pair<Path, Path>& pair) {
    const std::size_t a = playback.occurrences().find(pair.first);
    const std::size_t b = playback.occurrences().find(pair.second);
    if (!playback.bodyDefOf(a) || !playback.bodyDefOf(b) || playback.worldOf(a) != playback.worldOf(b))
        return {};
    return {{.world = playback.worldOf(a), .body = playback.bodyOf[a], .other = playback.bodyOf[b]}};
}

std::vector<PlotSubject> ownersOf(const Playback& playback, const Plotted& plotted,
                                  std::span<const std::size_t> occurrences) {
    const AttributeInfo& attribute = *plotted.attribute;
    if (occurrences.empty() && attribute.owners.contains(Owner::Settings))
        return {PlotSubject()};
    std::vector<PlotSubject> subjects;
    for (const std::size_t index : occurrences)
        if (const Node& node = *playback.occurrences()[index].node;
            plotted.isOfMaterial ||
            (attribute.owners.contains(node.owner()) && (!attribute.appliesTo || attribute.appliesTo(node) ||
                                                         node.attributes.isSet(attribute) || node.track(attribute))))
            subjects.push_back({.world = playback.worldOf(index), .node = index});
    return subjects;
}

Vec3 measureJoint(Quantity quantity, const Freedom& freedom, const JointState& state) {
    using enum Quantity;
    if (!state.holds)
        return Vec3(noValue);
    if (quantity == JointAngle || quantity == JointTravel)
        return Vec3(freedom.coordinateIn(state));
    if (quantity == TurnSpeed || quantity == SlideSpeed)
        return Vec3(freedom.speedIn(state));
    if (quantity == TurnEffort || quantity == SlideEffort)
        return Vec3(freedom.effortIn(state));
    if (quantity == JointError)
        return Vec3(1000.0 * state.error);
    const Vec3 load(quantity == JointForce || quantity == JointForces ? state.force : state.torque);
    return quantity == JointForces || quantity == JointTorques ? load : Vec3(length(load));
}

const QuantityInfo& usualInfoOf(Quantity quantity) {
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
        {Quantity::StepTime, "Step time", "ms", {{"", "step_time_ms"}}, Of::World},
        {Quantity::JointForces, "Joint force, by axis", "N", {{"x", "fx_N"}, {"y", "fy_N"}, {"z", "fz_N"}}, Of::Joint},
        {Quantity::JointTorques,
         "Joint torque, by axis",
         "N·m",
         {{"x", "tx_N_m"}, {"y", "ty_N_m"}, {"z", "tz_N_m"}},
         Of::Joint},
        {Quantity::PairForce, "Force of ", "N", {{"", "contact_force_N"}}, Of::Pair},
        {Quantity::Attribute, "", "", {}, Of::Node},
        {Quantity::ScriptValue, "", "", {}, Of::Node}};
    return table[static_cast<std::size_t>(quantity)];
}

} // namespace

QuantityInfo Plotted::info() const {
    QuantityInfo info = usualInfoOf(quantity);
    if (quantity == Quantity::Attribute) {
        info.label = attribute->label;
        info.unit = attribute->unit;
        for (const std::string& number : numberNamesOf(*attribute))
            info.parts.push_back({number, fmt::format("{}{}{}", attribute->name, number.empty() ? "" : "_", number)});
    } else if (quantity == Quantity::ScriptValue) {
        info.parts = {{"", name}};
    }
    if (!name.empty())
        info.label += info.isOfFreedom() ? ", " + name : name;
    if (part) {
        info.parts = {QuantityInfo::Component(info.parts.at(*part))};
        info.label = info.label.substr(0, info.label.find(", by axis")) + ' ' + info.parts.front().name;
    }
    return info;
}

bool Plotted::isSize() const {
    return usualInfoOf(quantity).parts.size() == 1;
}

std::vector<PlotSubject> subjectsOf(const Playback& playback, const Plotted& plotted,
                                    std::span<const std::size_t> occurrences) {
    const Quantity quantity = plotted.quantity;
    if (usualInfoOf(quantity).isOfWorld())
        return worldsOf(playback, occurrences);
    if (usualInfoOf(quantity).isOfJoint())
        return jointSubjectsOf(playback, plotted, occurrences);
    if (quantity == Quantity::PairForce)
        return pairOf(playback, plotted.pair);
    if (quantity == Quantity::Attribute)
        return ownersOf(playback, plotted, occurrences);
    if (quantity == Quantity::ScriptValue)
        return {};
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
    if (subject.node != noIndex)
        return playback.pathOf(subject.node);
    if (subject.joint != noIndex)
        return playback.pathOf(playback.worlds[subject.world].joints[subject.joint]);
    return subject.body == noIndex ? playback.nameOf(subject.world)
                                   : playback.pathOf(playback.worlds[subject.world].bodies[subject.body]);
}

QuantityScan::QuantityScan(std::shared_ptr<const Playback> playback, Plotted plotted, std::vector<PlotSubject> subjects,
                           double until)
    : playback_(std::move(playback)), plotted_(std::move(plotted)), subjects_(std::move(subjects)), until_(until),
      values_(subjects_.size() * plotted_.info().parts.size()) {
    for (const PlotSubject& subject : subjects_)
        cursors_.emplace(subject.world,
                         Cursor{0, std::make_shared<ContactReplay>(playback_->worlds[subject.world].def)});
}

ScanProgress QuantityScan::advance(TimeLimit limit) {
    ScanProgress progress{};
    do {
        progress = ScanProgress::Finished;
        for (auto& [world, cursor] : cursors_) {
            const Readable known = readable(world);
            if (cursor.step <= known.lastStep)
                measureStep(world, cursor);
            progress = std::max(progress, known.progressAt(cursor.step));
        }
    } while (progress == ScanProgress::OutOfTime && !limit.hasPassed());
    return progress;
}

QuantityScan::Values QuantityScan::take() {
    return std::exchange(values_, Values(values_.size()));
}

Readable QuantityScan::readable(std::size_t world) const {
    const PlayedWorld& played = playback_->worlds[world];
    if (!played.run) // Keys alone move what is in it.
        return {static_cast<std::int64_t>(played.def->stepAt(until_))};
    Readable known = readableOf(played, until_);
    if (plotted_.quantity == Quantity::ScriptValue && !known.isComplete)
        --known.lastStep; // What scripts do in a step comes with the next.
    return known;
}

template <class Measure>
void QuantityScan::addEach(std::size_t world, const Measure& measure) {
    const std::size_t parts = values_.size() / subjects_.size();
    for (std::size_t subject = 0; subject < subjects_.size(); ++subject) {
        if (subjects_[subject].world != world)
            continue;
        const auto measured = measure(subjects_[subject]);
        for (std::size_t part = 0; part < parts; ++part)
            values_[subject * parts + part].push_back(static_cast<float>(measured[plotted_.part.value_or(part)]));
    }
}

void QuantityScan::measureStep(std::size_t world, Cursor& cursor) {
    const PlayedWorld& played = playback_->worlds[world];
    const Quantity quantity = plotted_.quantity;
    const std::int64_t step = cursor.step++;
    if (quantity == Quantity::Attribute) {
        const Moment moment = Moment::of(playback_, played.def->timeOf(step));
        addEach(world, [&](const PlotSubject& subject) {
            return numbersAt(moment, subject.node, *plotted_.attribute, plotted_.isOfMaterial);
        });
    } else if (quantity == Quantity::ScriptValue) {
        measureScriptValues(world, step);
    } else if (usualInfoOf(quantity).isOfJoint()) {
        addEach(world, [&](const PlotSubject& subject) {
            const JointState state = played.run->recording().jointAt(static_cast<double>(step), subject.joint);
            return listOf(measureJoint(quantity, subject.freedom, state));
        });
    } else {
        measureBodies(world, step, *cursor.replay);
    }
}

void QuantityScan::measureBodies(std::size_t world, std::int64_t step, ContactReplay& replay) {
    const WorldDef& def = *playback_->worlds[world].def;
    const Recording& recording = playback_->worlds[world].run->recording();
    const Quantity quantity = plotted_.quantity;
    const auto frame = recording.frame(step);
    if (!frame) // A capture that can no longer be read.
        return addEach(world, [](const PlotSubject&) { return listOf(Vec3(noValue)); });
    const auto colliders = collidersAt(playback_->worlds[world], def.timeOf(step));
    const WorldSample sample(playback_->worlds[world], *colliders, *frame, def.timeOf(step));
    const auto measure = [&](const PlotSubject& subject) {
        if (quantity == Quantity::WorldEnergy)
            return partsOf(sample.energy());
        if (quantity == Quantity::StepTime)
            return Vec3(step == 0 || def.isCaptured() ? noValue : 1000.0 * recording.steps(step, step).front().seconds);
        const auto measured = sample.measure(subject.body);
        if (!measured)
            return Vec3(noValue);
        if (quantity == Quantity::Position)
            return measured->state.pose.position;
        if (quantity == Quantity::Speed)
            return Vec3(length(measured->state.velocity));
        if (quantity == Quantity::Energy)
            return measured->energy ? partsOf(*measured->energy) : Vec3(noValue);
        return Vec3(quantity == Quantity::ContactForce && isSimulated(measured->type)
                        ? measured->state.contactForce
                        : forceOn(subject, replay.at(recording, step), def.rateAt(step)));
    };
    addEach(world, [&](const PlotSubject& subject) { return listOf(measure(subject)); });
}

/// A value stands until it is next plotted.
void QuantityScan::measureScriptValues(std::size_t world, std::int64_t step) {
    const PlayedWorld& played = playback_->worlds[world];
    if (const auto scripts = scriptsOfStep(played, step))
        for (const PlottedValue& value : scripts->values)
            if (value.name == plotted_.name)
                held_[played.members[value.member]] = value.value;
    addEach(world, [&](const PlotSubject& subject) {
        return std::array{held_.try_emplace(subject.node, noValue).first->second};
    });
}

} // namespace orrery
