#include "viewer/overlays/contact_feed.h"

#include <utility>

namespace orrery {
namespace {

/// Contacts of a step this close to the playhead stand in, while those of its own are found.
constexpr double mostLag = 0.25;

std::int64_t wantedStep(const ShownWorld& world) {
    return world.played->def->firstStepFrom(world.time);
}

} // namespace

bool ContactFeed::want(std::span<const ShownWorld> worlds) {
    if (std::ranges::any_of(worlds, [this](const ShownWorld& world) { return world.now->ready && !isCurrent(world); }))
        request(worlds);
    return std::ranges::all_of(worlds, std::bind_front(&ContactFeed::isCurrent, this));
}

const ContactFeed::Found* ContactFeed::of(const ShownWorld& world) const {
    const WorldDef& def = *world.played->def;
    const auto known = found_.find(world.played->key);
    const bool isNear =
        known != found_.end() && std::abs(def.timeOf(known->second.step) - def.timeOf(wantedStep(world))) <= mostLag;
    return isNear ? &known->second : nullptr;
}

void ContactFeed::rest() {
    replays_.clear();
    found_.clear();
}

bool ContactFeed::isCurrent(const ShownWorld& world) const {
    const Found* known = of(world);
    return world.now->ready && known && known->step == wantedStep(world);
}

void ContactFeed::request(std::span<const ShownWorld> worlds) {
    struct Job {
        Digest key;
        std::shared_ptr<ContactReplay> replay;
        std::shared_ptr<const Run> run;
        std::int64_t step = 0;
    };
    if (worker_.isBusy())
        return;
    std::vector<Job> jobs;
    auto earlier = std::exchange(replays_, {});
    for (const ShownWorld& world : worlds) {
        const Digest& key = world.played->key;
        if (!world.now->ready || replays_.contains(key))
            continue;
        replays_[key] = earlier.contains(key) ? earlier[key] : std::make_shared<ContactReplay>(world.played->def);
        jobs.push_back({key, replays_[key], world.played->run->idleCopy(), wantedStep(world)});
    }
    const auto find = [jobs = std::move(jobs), goesInStages = pace_ == Pace::Background] {
        std::map<Digest, Found> all;
        for (const auto& [key, replay, run, wanted] : jobs) {
            const std::int64_t step = goesInStages ? replay->stageTowards(run->recording(), wanted) : wanted;
            all[key] = {step, replay->at(run->recording(), step)};
        }
        return all;
    };
    if (pace_ == Pace::AtOnce) {
        found_ = find();
        return;
    }
    worker_.run(find, [this](std::map<Digest, Found> all) {
        found_ = std::move(all);
        emit found();
    });
}

std::vector<ShownWorld> worldsWithContacts(const Picture& picture) {
    std::vector<ShownWorld> worlds = shownWorlds(picture);
    std::erase_if(worlds, [](const ShownWorld& world) { return world.played->def->slotCount == 0; });
    return worlds;
}

} // namespace orrery
