#include "engine/simulation/simulation.h"

#include "engine/scene/paths.h"

namespace orrery {

const std::shared_ptr<RegisteredWorld>& fallbackWorld(bool isFlat) {
    static const Plan empty = planWorlds({}, Backends::discover());
    static const auto solid = std::make_shared<RegisteredWorld>(RegisteredWorld{empty.worlds.front().spec});
    static const auto flat = std::make_shared<RegisteredWorld>(RegisteredWorld{empty.worlds.back().spec});
    return isFlat ? flat : solid;
}

Simulation::Simulation(SimulationOptions options)
    : backends_(std::move(options.backends)), behaviours_(options.behaviours), scheduler_(options.threads) {
    load(plan({}));
}

void Simulation::request(const Playback& playback, double time) {
    for (const PlayedWorld& world : playback.worlds)
        if (world.run)
            scheduler_.request(world.run, world.spec->firstStepFrom(time));
}

Status Simulation::await(const Playback& playback, double time) {
    request(playback, time);
    for (std::size_t index = 0; index < playback.worlds.size(); ++index) {
        const PlayedWorld& world = playback.worlds[index];
        if (!world.run)
            continue;
        const std::int64_t step = world.spec->firstStepFrom(time);
        scheduler_.await(world.run, step);
        if (const auto failure = playback.failureOf(index); failure && world.run->recording().lastStep() < step)
            return fail(*failure);
    }
    return {};
}

void Simulation::load(Plan plan) {
    Playback next{plan.timeline, {}, std::move(plan.bodyOf), std::move(plan.flaws), std::move(plan.warnings)};
    std::map<WorldId, std::shared_ptr<RegisteredWorld>> staying;
    for (WorldPlan& planned : plan.worlds) {
        PlayedWorld& world = next.worlds.emplace_back(PlayedWorld{std::move(planned)});
        applyFactory(world);
        if (!world.bodies.empty() || world.spec->scripting)
            world.run = cache_.runFor(world);

        auto known = registered_.extract(world.id);
        if (!known && world.root == noIndex && !world.run)
            continue;
        const auto identity = known ? known.mapped() : std::make_shared<RegisteredWorld>();
        *identity = {world.spec, world.run};
        staying.emplace(world.id, identity);
    }
    for (const auto& [id, left] : registered_)
        left->run.reset();
    registered_ = std::move(staying);
    playback_ = std::make_shared<const Playback>(std::move(next));
    cache_.trim();
}

void Simulation::setFactory(const Path& root, WorldFactory factory) {
    factories_[root] = {fmt::format("factory {}", ++factoriesSet_), std::move(factory)};
}

std::shared_ptr<RegisteredWorld> Simulation::defaultWorld(bool isFlat) {
    const PlayedWorld& played = isFlat ? playback_->worlds.back() : playback_->worlds.front();
    auto& world = registered_[played.id];
    if (!world)
        world = std::make_shared<RegisteredWorld>(RegisteredWorld{played.spec});
    return world;
}

std::shared_ptr<RegisteredWorld> Simulation::worldOf(const Path& path) {
    if (!playback_->scene().contains(path))
        return fallbackWorld();
    const WorldId id = worldAt(playback_->scene(), path);
    return id.root.empty() ? defaultWorld(id.isFlat) : registered_.at(id);
}

void Simulation::applyFactory(PlayedWorld& world) const {
    const auto factory = factories_.find(world.id.root);
    if (factory == factories_.end() || (world.id.root.empty() && world.id.isFlat))
        return;
    WorldSpec spec = *world.spec;
    spec.backend = factory->second;
    world.key = spec.digest();
    world.spec = std::make_shared<const WorldSpec>(std::move(spec));
}

} // namespace orrery
