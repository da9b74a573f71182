#include "engine/simulation/simulation.h"

#include "engine/scene/paths.h"

namespace orrery {

const std::shared_ptr<RegisteredWorld>& fallbackWorld() {
    static const auto world =
        std::make_shared<RegisteredWorld>(RegisteredWorld{planWorlds({}, Backends::discover()).worlds.front().spec});
    return world;
}

Simulation::Simulation(SimulationOptions options)
    : backends_(std::move(options.backends)), scheduler_(options.threads) {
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
    Playback next{plan.timeline, {}, std::move(plan.warnings)};
    std::map<Path, std::shared_ptr<RegisteredWorld>> staying;
    for (WorldPlan& planned : plan.worlds) {
        Path root = next.occurrences().pathOf(planned.root);
        PlayedWorld& world = next.worlds.emplace_back(PlayedWorld{std::move(planned), std::move(root)});
        applyFactory(world);
        if (!world.bodies.empty())
            world.run = cache_.runFor(world);

        auto known = registered_.extract(world.rootPath);
        if (!known && world.root == noIndex && !world.run)
            continue;
        const auto identity = known ? known.mapped() : std::make_shared<RegisteredWorld>();
        *identity = {world.spec, world.run};
        staying.emplace(world.rootPath, identity);
    }
    for (const auto& [root, left] : registered_)
        left->run.reset();
    registered_ = std::move(staying);
    playback_ = std::make_shared<const Playback>(std::move(next));
    cache_.trim();
}

void Simulation::setFactory(const Path& root, WorldFactory factory) {
    factories_[root] = {fmt::format("factory {}", ++factoriesSet_), std::move(factory)};
}

std::shared_ptr<RegisteredWorld> Simulation::defaultWorld() {
    auto& world = registered_[Path()];
    if (!world)
        world = std::make_shared<RegisteredWorld>(RegisteredWorld{playback_->worlds.front().spec});
    return world;
}

std::shared_ptr<RegisteredWorld> Simulation::worldOf(const Path& path) {
    if (!playback_->scene().contains(path))
        return fallbackWorld();
    const Path root = physicsRootOf(playback_->scene(), path);
    return root.empty() ? defaultWorld() : registered_.at(root);
}

void Simulation::applyFactory(PlayedWorld& world) const {
    const auto factory = factories_.find(world.rootPath);
    if (factory == factories_.end())
        return;
    WorldSpec spec = *world.spec;
    spec.backend = factory->second;
    world.key = spec.digest();
    world.spec = std::make_shared<const WorldSpec>(std::move(spec));
}

} // namespace orrery
