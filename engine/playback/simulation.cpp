#include "engine/playback/simulation.h"

#include "engine/footage/playing/casting.h"

namespace orrery {
namespace {

/// Such a world has its colliders cooked already, so it costs next to nothing to start.
bool goesOnFrom(const PlayedWorld& world, const Playback& earlier) {
    const std::size_t index = world.casting ? earlier.findWorld(world.id) : noIndex;
    if (index == noIndex || !earlier.worlds[index].casting || !earlier.worlds[index].run->recording().colliders())
        return false;
    const auto& file = world.casting->world->file;
    const auto& earlierFile = earlier.worlds[index].casting->world->file;
    return file && earlierFile && file->path() == earlierFile->path();
}

} // namespace

Simulation::Simulation(SimulationOptions options)
    : backends_(std::move(options.backends)), behaviours_(options.behaviours), scheduler_(options.threads) {
    load(plan({}));
}

void Simulation::request(const Playback& playback, double time) {
    for (const PlayedWorld& world : playback.worlds)
        if (world.run)
            scheduler_.request(world.run, world.def->firstStepFrom(time));
}

Status Simulation::await(const Playback& playback, double time) {
    request(playback, time);
    for (std::size_t index = 0; index < playback.worlds.size(); ++index) {
        const PlayedWorld& world = playback.worlds[index];
        if (!world.run)
            continue;
        const std::int64_t step = world.def->firstStepFrom(time);
        scheduler_.await(world.run, step);
        if (const auto failure = playback.failureOf(index); failure && world.run->recording().lastStep() < step)
            return fail(*failure);
    }
    return {};
}

void Simulation::load(Plan plan) {
    Playback next{plan.timeline,          std::move(plan.registry), {},
                  std::move(plan.bodyOf), std::move(plan.flaws),    std::move(plan.warnings)};
    for (WorldPlan& planned : plan.worlds) {
        PlayedWorld& world = next.worlds.emplace_back(PlayedWorld{std::move(planned)});
        if (!world.bodies.empty() || world.def->scripting)
            world.run = cache_.runFor(world);
        // A capture that grows is then never shown without its steps. No other thread has a run that is new.
        if (world.run.use_count() == 1 && !world.run->recording().isSettled(0) && goesOnFrom(world, *playback_))
            world.run->advance();
    }
    playback_ = std::make_shared<const Playback>(std::move(next));
    cache_.trim();
}

} // namespace orrery
