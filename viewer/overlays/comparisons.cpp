#include "viewer/overlays/comparisons.h"

#include "engine/scene/attributes/settings.h"

namespace orrery {
namespace {

/// A few milliseconds of work.
constexpr std::size_t statesAtOnce = 100'000;

} // namespace

Comparisons::Comparisons(Workspace& workspace) : workspace_(workspace), settled_(idleCopy(*workspace.playback())) {
    searchTimer_.setSingleShot(true);
    connect(&searchTimer_, &QTimer::timeout, this, &Comparisons::search);
    connect(&workspace, &Workspace::progressChanged, this, &Comparisons::search);
    connect(&workspace, &Workspace::sceneChanged, this, &Comparisons::rebuild);
    connect(&workspace, &Workspace::sceneReplaced, this, &Comparisons::startAfresh);
}

Comparisons::Mode Comparisons::mode() const {
    if (worlds_)
        return Mode::Worlds;
    if (!showsEdits_)
        return Mode::Off;
    return baseline_ ? Mode::Baseline : Mode::Edit;
}

std::span<const Comparison> Comparisons::all() {
    if (compared_.lock() != workspace_.playback()) // Somebody has heard of the edit first.
        compare();
    return all_;
}

void Comparisons::settle() {
    const Playback& now = *workspace_.playback();
    if (!changedWorlds(now, *settled_).empty())
        previous_ = settled_;
    settled_ = idleCopy(now);
}

void Comparisons::setShowsEdits(bool on) {
    showsEdits_ = on;
    setWorlds(std::nullopt);
}

void Comparisons::setHoldsBaseline(bool on) {
    baseline_ = on ? idleCopy(*workspace_.playback()) : nullptr;
    if (on)
        setShowsEdits(true);
    else
        rebuild();
}

void Comparisons::setWorlds(const std::optional<std::pair<WorldId, WorldId>>& worlds) {
    worlds_ = worlds;
    rebuild();
}

std::vector<std::size_t> Comparisons::comparableWorlds() const {
    const auto& worlds = workspace_.playback()->worlds;
    std::vector<std::size_t> comparable;
    for (std::size_t world = 0; world < worlds.size(); ++world)
        if (worlds[world].run)
            comparable.push_back(world);
    return comparable;
}

void Comparisons::startAfresh() {
    settled_ = idleCopy(*workspace_.playback());
    previous_.reset();
    baseline_.reset();
    setWorlds(std::nullopt);
}

void Comparisons::rebuild() {
    compare();
    emit changed();
    search();
}

void Comparisons::compare() {
    const auto& now = workspace_.playback();
    compared_ = now;
    all_.clear();
    if (worlds_) {
        const ComparedWorld own{now, now->findWorld(worlds_->first)};
        const ComparedWorld other{now, now->findWorld(worlds_->second)};
        if (own.world != noIndex && other.world != noIndex && own.played().run && other.played().run) {
            all_.emplace_back(own, other);
            return;
        }
        worlds_.reset();
    }
    if (!showsEdits_)
        return;
    const auto& beforeLastEdit = changedWorlds(*now, *settled_).empty() ? previous_ : settled_;
    if (const auto& before = baseline_ ? baseline_ : beforeLastEdit)
        for (const std::size_t world : changedWorlds(*now, *before))
            all_.emplace_back(ComparedWorld{now, world},
                              ComparedWorld{before, before->findWorld(now->worlds[world].id)});
}

void Comparisons::search() {
    if (all_.empty())
        return;
    const double duration = workspace_.scene().settings().get(attr::duration);
    for (Comparison& comparison : all_)
        if (comparison.search(duration, statesAtOnce)) {
            searchTimer_.start();
            break;
        }
    emit progressed();
}

} // namespace orrery
