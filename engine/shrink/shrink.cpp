#include "engine/shrink/shrink.h"

#include "engine/core/text.h"
#include "engine/scene/attributes/capture.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/diff.h"
#include "engine/scene/edits.h"
#include "engine/shrink/likeness.h"
#include "engine/shrink/race.h"
#include "engine/shrink/scene_size.h"

#include <mutex>

namespace orrery::shrinking {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double ticksPerSecond = 10; // A duration is cut to whole ticks.

/// Of the subjects, on the way to the failure.
enum class Course : bool { Free, Kept };

class Shrinker {
public:
    /// A test may wait for ever for what has been taken out, so a trial has only so much `patience`.
    Shrinker(const Scene& scene, Symptom symptom, const Check& check, const SimulationOptions& options,
             const Progress& progress, Clock::duration patience)
        : check_(check), options_(options), progress_(progress), patience_(patience), scene_(scene),
          symptom_(std::move(symptom)), first_(SceneSize::of(scene)), size_(first_),
          likeness_(check, scene, symptom_, termsFor(1, progress.cancel)) {}

    Shrunk run() {
        dropMovers();
        lookAgain();
        for (Scene before; !diff(before, scene_).isEmpty() && !isCancelled();) {
            before = scene_;
            dropDetails();
        }
        return {scene_, symptom_.message, likeness_.symptom().subjects, symptom_.time, !isCancelled()};
    }

private:
    bool isCancelled() const { return progress_.cancel.stop_requested(); }

    /// They take nearly all the time of a trial. Meanwhile the scenery stays.
    void dropMovers() {
        const Ties& ties = likeness_.ties();
        Ties::Bodies suspects = likeness_.subjectBodies();
        if (suspects.empty())
            suspects = ties.bodiesAt(symptom_.suspect);
        Ties::Bodies involved = likeness_.namedBodies();
        std::ranges::copy_if(ties.movers(), std::back_inserter(involved),
                             [&](std::size_t body) { return ties.occurrences()[body].node->hasScript(); });
        const std::vector<Ties::Bodies> rings = ties.ringsAround(suspects);
        if (!keepNearest(rings) && involved != suspects)
            keepNearest(ties.ringsAround(involved));
        tryDuration(std::ceil(symptom_.time * ticksPerSecond));

        std::vector<Lot> lots;
        for (const Ties::Bodies& island : ties.islands())
            addMovers(lots, island);
        sweep(std::exchange(lots, {}));
        for (const std::size_t body : farthestFirst(rings))
            addMovers(lots, {&body, 1});
        sweep(std::move(lots));
    }

    /// Tries ever more of the rings, without any other mover.
    bool keepNearest(const std::vector<Ties::Bodies>& rings) {
        std::vector<Lot> guesses;
        Ties::Bodies kept;
        for (std::size_t keptBefore = 0; const Ties::Bodies& ring : rings) {
            kept.insert(kept.end(), ring.begin(), ring.end());
            if (kept.size() >= 2 * keptBefore || &ring == &rings.back()) {
                guesses.push_back(likeness_.allMoversBut(kept));
                keptBefore = kept.size();
            }
        }
        return takeFirst(guesses.size(), [&](std::size_t index) { return cut({&guesses[index], 1}); }) != noIndex;
    }

    Ties::Bodies farthestFirst(const std::vector<Ties::Bodies>& rings) const {
        std::vector<std::size_t> ringOf(likeness_.ties().occurrences().size(), rings.size());
        for (std::size_t ring = 0; ring < rings.size(); ++ring)
            for (const std::size_t body : rings[ring])
                ringOf[body] = ring;
        Ties::Bodies movers = likeness_.ties().movers();
        std::ranges::stable_sort(movers, std::greater(), [&](std::size_t body) { return ringOf[body]; });
        return movers;
    }

    void addMovers(std::vector<Lot>& lots, std::span<const std::size_t> movers) const {
        Lot lot = lotOf(likeness_.ties().occurrences(), movers, likeness_.spared());
        std::erase_if(lot, [&](const Cut& cut) { return !scene_.find(cut.node); });
        if (!lot.empty())
            lots.push_back(std::move(lot));
    }

    /// A survey of many bodies has no subjects until only those are left that it needs.
    void lookAgain() {
        if (isCancelled())
            return;
        Symptom symptom = symptom_;
        const std::vector<Path>& known = likeness_.symptom().subjects;
        std::erase_if(symptom.subjects, [&](const Path& path) {
            return !scene_.node(path.back()).isSimulated() || std::ranges::count(known, path) > 0;
        });
        symptom.subjects.insert(symptom.subjects.begin(), known.begin(), known.end());
        likeness_ = Likeness(check_, scene_, std::move(symptom), termsFor(1, progress_.cancel));
        likeness_.spareScenery();
    }

    void dropDetails() {
        const Spared& spared = likeness_.spared();
        for (std::vector<Lot>& level : branchLots(scene_, spared)) {
            std::erase_if(level, [&](const Lot& lot) { return !scene_.find(lot.front().node); });
            sweep(std::move(level));
        }
        sweep(nameLots(scene_, spared, likeness_.neededNames()));
        sweep(bodyLots(scene_, spared));
        sweep(scriptLots(scene_));
        sweep(trackLots(scene_));
        sweep(keyLots(scene_), Course::Kept); // With fewer keys a body goes elsewhere, and may do other harm.
        sweep(materialLots(scene_));
        shorten();
    }

    void shorten() {
        tryDuration(std::ceil(symptom_.time * ticksPerSecond));
        for (double tooShort = 0; !isCancelled();) {
            const double ticks = std::floor((tooShort + std::ceil(size_.duration * ticksPerSecond - 1e-6)) / 2);
            if (ticks <= tooShort)
                return;
            if (!tryDuration(ticks))
                tooShort = ticks;
        }
    }

    bool tryDuration(double ticks) {
        const double duration = std::max(ticks, 1.0) / ticksPerSecond;
        return duration < size_.duration &&
               takeFirst(1, [&](std::size_t) { return setSetting(scene_, attr::duration, duration); }) != noIndex;
    }

    /// Tries to take out all of the lots, then each half, each quarter, and at last each one.
    void sweep(std::vector<Lot> lots, Course course = Course::Free) {
        for (std::size_t size = lots.size(); size > 0 && !isCancelled(); size = size == 1 ? 0 : (size + 1) / 2) {
            for (std::size_t start = 0; start < lots.size();) {
                const auto batch = [&](std::size_t index) {
                    const auto rest = std::span(lots).subspan(start + index * size);
                    return rest.first(std::min(size, rest.size()));
                };
                const std::size_t taken = takeFirst((lots.size() - start + size - 1) / size,
                                                    [&](std::size_t index) { return cut(batch(index)); }, course);
                if (taken == noIndex)
                    break;
                const auto count = std::ssize(batch(taken));
                start += taken * size;
                const auto first = lots.begin() + static_cast<std::ptrdiff_t>(start);
                lots.erase(first, first + count);
            }
        }
    }

    Result<Scene> cut(std::span<const Lot> lots) const { return without(scene_, lots, likeness_.neededNames()); }

    /// Goes on with the first of these scenes that fails in the same way, and gives its number.
    std::size_t takeFirst(std::size_t count, const std::function<Result<Scene>(std::size_t)>& candidate,
                          Course course = Course::Free) {
        std::map<std::size_t, std::pair<Scene, Symptom>> found;
        const auto holds = [&](std::size_t index, const std::stop_token& stop) {
            const auto scene = candidate(index);
            if (!scene || diff(scene_, *scene).isEmpty())
                return false;
            auto symptom = likeness_.recurrenceIn(*scene, termsFor(count, stop));
            if (symptom && course == Course::Kept && !likeness_.keepsCourse(*symptom))
                symptom.reset();
            const std::scoped_lock lock(mutex_);
            report();
            if (!symptom || stop.stop_requested() || hidesTheFailure(*scene, *symptom))
                return false;
            found.try_emplace(index, *scene, *std::move(symptom));
            return true;
        };
        const std::size_t winner = firstWhere(count, options_.threads, progress_.cancel, holds);
        if (winner != noIndex) {
            std::tie(scene_, symptom_) = std::move(found.at(winner));
            size_ = SceneSize::of(scene_);
        }
        return winner;
    }

    /// A test can look past the end of the timeline, but the window cannot.
    bool hidesTheFailure(const Scene& scene, const Symptom& symptom) const {
        const double duration = scene.settings().get(attr::duration);
        return duration < size_.duration && duration < symptom.time;
    }

    Terms termsFor(std::size_t trials, const std::stop_token& stop) const {
        Terms terms{options_,
                    [stop, end = Clock::now() + patience_] { return stop.stop_requested() || Clock::now() > end; }};
        terms.simulation.threads = static_cast<unsigned>(std::max<std::size_t>(options_.threads / trials, 1));
        return terms;
    }

    void report() {
        const auto weight = [](const SceneSize& size) {
            return std::log(2.0 + static_cast<double>(size.nodes + size.keys));
        };
        std::ignore = progress_.reach(1 - 0.9 * weight(size_) / weight(first_),
                                      fmt::format("{} after {}", formatCount(size_.bodies, "body", "bodies"),
                                                  formatCount(++trials_, "trial", "trials")));
    }

    const Check& check_;
    const SimulationOptions& options_;
    const Progress& progress_;
    Clock::duration patience_;
    Scene scene_; // The smallest so far.
    Symptom symptom_;
    SceneSize first_;
    SceneSize size_;
    Likeness likeness_;
    std::mutex mutex_;
    std::size_t trials_ = 0;
};

} // namespace

Status checkRunnable(const Scene& scene, std::string_view deed) {
    bool isCaptured = false;
    scene.nodes().forEach([&](const Node& node) { isCaptured |= node.attributes.isSet(attr::captureWorld); });
    if (isCaptured)
        return fail("a capture cannot be run again, so it cannot be {}; fork it first", deed);
    return {};
}

Result<Shrunk> shrink(const Scene& scene, const Check& check, const SimulationOptions& options,
                      const Progress& progress) {
    ORRERY_TRY(checkRunnable(scene, "shrunk"));
    ORRERY_TRY(progress.reach(0, "Running the whole scene"));
    const auto start = Clock::now();
    const auto symptom = check.run(scene, {options, [&] { return progress.cancel.stop_requested(); }});
    ORRERY_TRY(symptom);
    if (!*symptom)
        return fail("{}, so there is nothing to shrink",
                    check.isSpecific ? "the scene does not have that problem" : "the test passes");
    const auto patience = std::chrono::seconds(10) + 10 * (Clock::now() - start);
    return Shrinker(scene, **symptom, check, options, progress, patience).run();
}

} // namespace orrery::shrinking
