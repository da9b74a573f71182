#include "editor/sweep/sweep_session.h"

#include "engine/script/behaviours.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"

#include <QRegularExpression>

namespace orrery {
namespace {

constexpr auto sweepTopic = "sweep";

} // namespace

/// What the job has found, and the window has not yet taken.
struct SweepSession::Inbox {
    std::mutex mutex;
    std::vector<SweepTrial> trials;
    std::optional<GoalOutcome> outcome;

    Status fill(const Sweep& sweep, const Progress& progress) {
        const auto add = [this](SweepTrial trial) {
            const std::scoped_lock lock(mutex);
            trials.push_back(std::move(trial));
            return Status();
        };
        if (!sweep.request().goal)
            return runSweep(sweep, withLua(), {}, add, progress);
        return seekGoal(sweep, withLua(), add, progress).map([this](const GoalOutcome& found) {
            const std::scoped_lock lock(mutex);
            outcome = found;
        });
    }
};

SweepSession::SweepSession(Document& document, BackgroundJobs& jobs) : document_(document), jobs_(jobs) {
    collecting_.setInterval(250);
    connect(&collecting_, &QTimer::timeout, this, &SweepSession::collect);
    connect(&jobs, &BackgroundJobs::changed, this, &SweepSession::collect);
    connect(&workspace(), &Workspace::sceneReplaced, this, &SweepSession::clear);
    connect(&document, &Document::stateChanged, this, &SweepSession::checkStaleness);
}

Status SweepSession::start(SweepRequest request) {
    request.limit = mostWindowTrials;
    request.wantsGhosts = true;
    auto sweep = Sweep::of(*workspace().playback(), request);
    ORRERY_TRY(sweep);
    restart(std::make_shared<const Sweep>(*std::move(sweep)));
    const auto inbox = std::make_shared<Inbox>();
    jobs_.start({.topic = sweepTopic,
                 .title = request.goal ? "Seeking the goal" : "Sweeping",
                 .work = [inbox, own = sweep_](const Progress& progress) { return inbox->fill(*own, progress); }});
    inbox_ = inbox;
    collecting_.start();
    workspace().playhead().setPlaying(false);
    workspace().playhead().seek(request.time);
    emit changed();
    return {};
}

void SweepSession::cancel() {
    jobs_.cancel(sweepTopic);
}

void SweepSession::clear() {
    cancel();
    restart(nullptr);
    emit changed();
}

void SweepSession::restart(std::shared_ptr<const Sweep> sweep) {
    emit aboutToRestart();
    collecting_.stop();
    sweep_ = std::move(sweep);
    inbox_.reset();
    trials_.clear();
    outcome_.reset();
    readouts_.clear();
    shown_ = 0;
    current_.reset();
    isStale_ = false;
    measureRange();
    emit restarted();
}

void SweepSession::collect() {
    if (!inbox_)
        return;
    const std::size_t before = trials_.size();
    {
        const std::scoped_lock lock(inbox_->mutex);
        std::ranges::move(inbox_->trials, std::back_inserter(trials_));
        inbox_->trials.clear();
        outcome_ = inbox_->outcome;
    }
    if (!jobs_.isRunning(sweepTopic)) {
        collecting_.stop();
        inbox_.reset();
        current_ = outcome_ ? outcome_->nearest.index : current_;
    } else if (trials_.size() == before) {
        return;
    }
    for (const SweepTrial& trial : std::span(trials_).subspan(before))
        addReadouts(trial);
    measureRange();
    emit changed();
}

/// What a measure gives is known only once it has given it.
void SweepSession::addReadouts(const SweepTrial& trial) {
    for (std::size_t measure = 0; measure < trial.results.size(); ++measure) {
        if (std::ranges::count(readouts_, measure, &Readout::measure) > 0)
            continue;
        const Json& result = trial.results[measure];
        const QString name = toQt(sweep_->measures()[measure].name);
        if (numberIn(result))
            readouts_.push_back({measure, std::nullopt, name});
        for (std::size_t component = 0; result.size() <= 4 && numberIn(result, component); ++component)
            readouts_.push_back({measure, component, name + '.' + "xyzw"[component]});
    }
}

void SweepSession::showReadout(std::size_t readout) {
    shown_ = readout;
    measureRange();
    emit changed();
}

void SweepSession::measureRange() {
    range_ = {infinity, -infinity};
    for (const SweepTrial& trial : trials_)
        if (const auto result = resultOf(trial))
            range_ = {std::min(range_.min, *result), std::max(range_.max, *result)};
}

std::optional<double> SweepSession::resultOf(const SweepTrial& trial) const {
    if (shown_ >= readouts_.size())
        return std::nullopt;
    return numberIn(trial.results[readouts_[shown_].measure], readouts_[shown_].component);
}

QColor SweepSession::colorOf(const SweepTrial& trial) const {
    const auto result = resultOf(trial);
    if (!result)
        return trial.error ? theme().error : theme().dimText;
    return resultColor(range_.max > range_.min ? (*result - range_.min) / (range_.max - range_.min) : 0.5);
}

void SweepSession::setShowsGhosts(bool shows) {
    showsGhosts_ = shows;
    emit changed();
}

void SweepSession::apply(std::size_t trial) {
    if (document_.apply(QString("Apply Trial %1").arg(trial + 1),
                        sweep_->applied(document_.scene(), trials_[trial].values)))
        current_ = trial;
    emit changed();
}

void SweepSession::checkStaleness() {
    if (!sweep_)
        return;
    const Scene& original = sweep_->timeline().scene();
    const auto valid = std::ranges::find_if(trials_, [](const SweepTrial& trial) { return !trial.error; });
    const auto alike = [&](const Scene& scene) {
        return valid == trials_.end() ? scene : sweep_->applied(scene, valid->values).value_or(scene);
    };
    const bool isStale = !diff(alike(original), alike(document_.scene())).isEmpty();
    if (std::exchange(isStale_, isStale) != isStale)
        emit changed();
}

/// It gets lighter all the way, so that it reads without telling hues apart.
QColor resultColor(double share) {
    static const std::array stops{QColor(0x5B4BC4), QColor(0x2F8FD6), QColor(0x35C29A), QColor(0xE9D44A)};
    const double place = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    return mixed(stops[below], stops[below + 1], static_cast<float>(place - static_cast<double>(below)));
}

QString shortNameOf(const std::string& name) {
    static const QRegularExpression holder(
        R"(^(lua:|.*:(attributes\.)?((body|collider|joint|material|shape|script\.parameters)\.)?))");
    return toQt(name).remove(holder);
}

} // namespace orrery
