#include "engine/shrink/first_edit.h"

#include "engine/core/text.h"
#include "engine/shrink/race.h"
#include "engine/shrink/shrink.h"

#include <mutex>

namespace orrery::shrinking {
namespace {

constexpr std::size_t editsTriedInTurn = 16;

/// The versions to try first, latest first: ever further apart, and at last the oldest.
std::vector<std::size_t> versionsBefore(std::size_t last) {
    std::vector<std::size_t> versions;
    for (std::size_t back = 1; back < last; back += back < editsTriedInTurn ? 1 : back)
        versions.push_back(last - back);
    if (last > 0)
        versions.push_back(0);
    return versions;
}

/// Those that divide the stretch into thirds, latest first.
std::vector<std::size_t> versionsBetween(std::size_t good, std::size_t bad) {
    constexpr std::size_t parts = 3;
    std::set<std::size_t, std::greater<>> versions;
    for (std::size_t part = 1; part < parts; ++part)
        versions.insert(good + (bad - good) * part / parts);
    versions.erase(good);
    return {versions.begin(), versions.end()};
}

/// A test that fails for want of its subject fails in another way, whatever it says.
bool isSameFailure(const Symptom& now, const Symptom& earlier, const Scene& scene) {
    return earlier.gist == now.gist &&
           std::ranges::all_of(now.subjects, [&](const Path& path) { return scene.find(path.back()) != nullptr; });
}

} // namespace

Result<Onset> findOnset(std::span<const Scene> versions, const Check& check, const SimulationOptions& options,
                        const Progress& progress) {
    ORRERY_TRY(checkRunnable(versions.back(), "searched"));
    ORRERY_TRY(progress.reach(0, "Running the test"));
    const auto now = check.run(versions.back(), {options, [&] { return progress.cancel.stop_requested(); }});
    ORRERY_TRY(now);
    if (!*now)
        return fail("the test passes, so no edit has made it fail");

    Onset onset{versions.size() - 1, **now};
    std::optional<std::size_t> good;
    std::mutex mutex;
    std::map<std::size_t, std::string> otherFailures;
    std::size_t tried = 0;
    std::vector<std::size_t> probes = versionsBefore(onset.version);
    const auto expected = static_cast<double>(probes.size() + 1);
    const auto isGood = [&](std::size_t index, const std::stop_token& stop) {
        const Scene& scene = versions[probes[index]];
        const auto then = check.run(scene, {options, [&] { return stop.stop_requested(); }});
        const std::scoped_lock lock(mutex);
        ++tried;
        std::ignore = progress.reach(std::min(static_cast<double>(tried) / expected, 0.95),
                                     formatCount(tried, "version", "versions") + " tried");
        if (stop.stop_requested() || (then && *then && isSameFailure(onset.symptom, **then, scene)))
            return false;
        otherFailures[probes[index]] = !then ? then.error().message : *then ? (*then)->message : "";
        return true;
    };
    while (!probes.empty()) {
        const std::size_t first =
            std::min(firstWhere(probes.size(), options.threads, progress.cancel, isGood), probes.size());
        if (progress.cancel.stop_requested())
            return fail("it was cancelled");
        if (first > 0)
            onset.version = probes[first - 1];
        if (first < probes.size())
            good = probes[first];
        probes = good ? versionsBetween(*good, onset.version) : std::vector<std::size_t>();
    }
    if (good)
        onset.before = otherFailures[*good];
    return onset;
}

} // namespace orrery::shrinking
