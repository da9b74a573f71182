#include "viewer/analysis/plot_data.h"

#include "engine/analysis/plots/ranking.h"
#include "engine/capture/growth.h"
#include "engine/scene/attributes/settings.h"
#include "viewer/analysis/renumbering.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"

#include <QRegularExpression>

namespace orrery {
namespace {

/// Tells apart the lines of one world, which are all near its colour.
QColor shadeOf(const QColor& color, std::size_t number) {
    struct Shift {
        float hue = 0;
        float lightness = 0;
    };
    constexpr std::array<Shift, PlotData::mostSubjects> shifts{{{0, 0},
                                                                {0.05F, 0.24F},
                                                                {-0.05F, -0.14F},
                                                                {-0.09F, 0.2F},
                                                                {0.09F, 0.02F},
                                                                {0, 0.36F},
                                                                {0.06F, -0.16F},
                                                                {-0.11F, 0}}};
    const auto [hue, lightness] = shifts[number % shifts.size()];
    return number == 0
               ? color
               : QColor::fromHslF(std::fmod(color.hslHueF() + hue + 1, 1.0F), color.hslSaturationF(),
                                  std::clamp(color.lightnessF() + lightness, 0.2F, theme().isDark ? 0.9F : 0.7F));
}

void renumberSources(std::span<ValueSource> sources, const Playback& from, const Playback& to) {
    if (Renumbering numbers(from, to); numbers.isNeeded())
        for (ValueSource& source : sources)
            source = {source.name, numbers.world(source.world), numbers.occurrence(source.node)};
}

/// Those that are among the leaders come first, in their order.
std::vector<PlotSubject> ledBy(std::vector<PlotSubject> subjects, std::span<const PlotSubject> leaders) {
    std::ranges::stable_sort(subjects, {}, [&](const PlotSubject& one) { return std::ranges::find(leaders, one); });
    return subjects;
}

} // namespace

PlotData::PlotData(Workspace& workspace) : workspace_(workspace) {
    connect(&workspace, &Workspace::sceneChanged, this, [this, known = workspace.playback()]() mutable {
        const auto before = std::exchange(known, workspace_.playback());
        const bool hasGrown = grownSince(before->scene(), known->scene()).has_value();
        if (hasGrown)
            renumberSources(valueSources_, *before, *known);
        findScriptValues(hasGrown);
        measure(hasGrown);
    });
    connect(&workspace.selection(), &Selection::changed, this, [this] { measure(false); });
}

void PlotData::plot(const Plotted& plotted) {
    plotted_ = plotted;
    quantity_ = plotted.info();
    subjects_.clear();
    lines_.clear();
    measure(false);
}

std::vector<Plotted> PlotData::choices() const {
    std::vector<Plotted> choices;
    for (int quantity = 0; quantity <= static_cast<int>(Quantity::StepTime); ++quantity)
        choices.emplace_back(static_cast<Quantity>(quantity));
    for (const std::string& name : valueNames_)
        choices.emplace_back(Quantity::ScriptValue).name = name;
    if (std::ranges::find(choices, plotted_) == choices.end())
        choices.push_back(plotted_);
    return choices;
}

void PlotData::setActive(bool active) {
    if (std::exchange(isActive_, active) == active)
        return;
    findScriptValues(false);
    measure(false);
}

std::vector<PlotSubject> PlotData::candidates() const {
    const Playback& playback = *workspace_.playback();
    return plotted_.quantity == Quantity::ScriptValue
               ? subjectsOfValue(playback, valueSources_, plotted_.name, workspace_.selectedOccurrences())
               : subjectsOf(playback, plotted_, workspace_.selectedOccurrences());
}

QString PlotData::omissions() const {
    if (candidateCount_ <= mostSubjects)
        return {};
    return isRanking() ? QString("Seeking the worst of %1…").arg(candidateCount_)
                       : QString("The worst %1 of %2").arg(mostSubjects).arg(candidateCount_);
}

QPen PlotData::penOf(std::size_t line) const {
    const std::size_t parts = quantity_.parts.size();
    const std::size_t part = line % parts;
    const std::span earlier = std::span(subjects_).first(line / parts);
    const std::size_t world = subjects_[line / parts].world;
    const bool isEnergy = plotted_.quantity == Quantity::Energy || plotted_.quantity == Quantity::WorldEnergy;
    constexpr double width = 1.5;
    if (parts > 1 && subjects_.size() == 1) {
        if (isEnergy)
            return {std::array{theme().selected, theme().dimText, theme().world(world)}[part], width};
        return {theme().axes[part % 3], width, part < 3 ? Qt::SolidLine : Qt::DashLine};
    }
    const QColor color = shadeOf(theme().world(world),
                                 static_cast<std::size_t>(std::ranges::count(earlier, world, &PlotSubject::world)));
    if (part == (isEnergy || parts == 1 ? parts - 1 : 1))
        return {color, width};
    return {color, 1, part == 0 ? Qt::DashLine : Qt::DotLine};
}

void PlotData::toggle(std::size_t line) {
    lines_[line].isShown = !lines_[line].isShown;
    emit changed();
}

double PlotData::stepTimeNear(double time) const {
    std::optional<double> nearest;
    for (const Line& line : lines_)
        if (const double own = line.clock->timeOf(std::llround(line.clock->stepAt(time)));
            !nearest || std::abs(own - time) < std::abs(*nearest - time))
            nearest = own;
    return nearest.value_or(time);
}

std::optional<double> PlotData::valueAtPlayhead(std::size_t line) const {
    return lines_[line].series.valueAt(lines_[line].clock->stepAt(workspace_.playhead().time()));
}

void PlotData::findScriptValues(bool hasGrown) {
    if (!hasGrown) {
        finder_.stop();
        valueSources_.clear();
    }
    const auto& playback = workspace_.playback();
    if (!isActive_ || !hasScripts(*playback))
        return valueNames_.clear();
    const auto scan = std::make_shared<ValueSourceScan>(playback, playback->scene().settings().get(attr::duration));
    const auto add = [this, playback](const std::vector<ValueSource>& found) { addScriptValues(found, *playback); };
    hasGrown ? finder_.follow(scan, add) : finder_.start(scan, add);
}

void PlotData::addScriptValues(std::vector<ValueSource> found, const Playback& scanned) {
    renumberSources(found, scanned, *workspace_.playback());
    std::erase_if(found, [this](const ValueSource& source) { return std::ranges::count(valueSources_, source) > 0; });
    const bool isFinished = !finder_.isRunning();
    if (found.empty() && !isFinished)
        return;
    valueSources_.insert(valueSources_.end(), found.begin(), found.end());
    if (isFinished)
        valueNames_.clear();
    for (const ValueSource& source : isFinished ? valueSources_ : found)
        valueNames_.insert(source.name);
    const bool isGone = isFinished && !valueNames_.contains(plotted_.name);
    if (plotted_.quantity == Quantity::ScriptValue &&
        (isGone || std::ranges::count(found, plotted_.name, &ValueSource::name) > 0))
        measure(false);
    else
        emit changed();
}

void PlotData::measure(bool hasGrown) {
    if (!hasGrown) {
        runner_.stop();
        ranker_.stop();
    }
    const std::vector<PlotSubject> all = isActive_ ? candidates() : std::vector<PlotSubject>();
    if (all.empty() && plotted_.quantity == Quantity::ScriptValue && finder_.isRunning()) {
        emit changed(); // Any lines stay until their scripts are found again.
        return;
    }
    candidateCount_ = all.size();
    if (all.size() <= mostSubjects)
        return measureLines(all, hasGrown);
    const double duration = workspace_.scene().settings().get(attr::duration);
    const auto scan = std::make_shared<RankingScan>(workspace_.playback(), plotted_, all, duration);
    const auto use = [this, hasGrown](const std::vector<PlotSubject>& ranked) {
        if (hasGrown || !isRanking())
            measureLines(ledBy(candidates(), std::span(ranked).first(mostSubjects)), hasGrown);
    };
    hasGrown ? ranker_.follow(scan, use) : ranker_.start(scan, use);
    measureLines(ledBy(all, subjects_), hasGrown);
}

/// Of the first few.
void PlotData::measureLines(std::vector<PlotSubject> subjects, bool hasGrown) {
    const QStringList earlierLines = lineNames();
    subjects_ = std::move(subjects);
    subjects_.resize(std::min(subjects_.size(), mostSubjects));
    nameLines();
    const bool goesOn = hasGrown && lineNames() == earlierLines;
    if (!goesOn) {
        runner_.stop();
        isStale_ = true;
    }
    const auto show = [this, goesOn](const QuantityScan::Values& values) {
        if (runner_.isRunning() && std::ranges::all_of(values, &std::vector<float>::empty))
            return;
        for (std::size_t line = 0; line < lines_.size(); ++line) {
            if (isStale_ || goesOn)
                lines_[line].series = {};
            lines_[line].series.append(values[line]);
        }
        isStale_ = false;
        emit changed();
    };
    if (!subjects_.empty()) {
        const auto scan = std::make_shared<QuantityScan>(workspace_.playback(), plotted_, subjects_,
                                                         workspace_.scene().settings().get(attr::duration));
        goesOn ? runner_.follow(scan, show) : runner_.start(scan, show);
    }
    emit changed();
}

QStringList PlotData::lineNames() const {
    QStringList names;
    for (const Line& line : lines_)
        names << line.fullName;
    return names;
}

/// A line that was there before stays as it is.
void PlotData::nameLines() {
    QStringList paths;
    QStringList names;
    for (const PlotSubject& subject : subjects_) {
        paths << toQt(nameOf(*workspace_.playback(), subject));
        if (const std::string_view axis = subject.freedom.name; !axis.empty() && axis != "angle" && axis != "travel")
            paths.back() += ' ' + toQt(axis);
        names << (subject.other == noIndex ? paths.back().section('/', -1) : toQt(plotted_.name));
    }
    std::vector<Line> before = std::exchange(lines_, {});
    for (qsizetype subject = 0; subject < paths.size(); ++subject) {
        // Namesakes differ nearer the root.
        const QString name = names.count(names[subject]) > 1 ? paths[subject].mid(1) : names[subject];
        for (const QuantityInfo::Component& part : quantity().parts) {
            const QString fullName = (paths[subject] + ' ' + toQt(part.name)).trimmed();
            const auto old = std::ranges::find(before, fullName, &Line::fullName);
            lines_.push_back(old == before.end() ? Line{.fullName = fullName} : std::move(*old));
            lines_.back().clock = workspace_.playback()->worlds[subjects_[static_cast<std::size_t>(subject)].world].def;
            lines_.back().label = (name + ' ' + toQt(part.name)).trimmed();
        }
    }
}

QString titleOf(const Plotted& plotted) {
    const QuantityInfo info = plotted.info();
    return toQt(info.unit.empty() ? info.label : fmt::format("{} ({})", info.label, info.unit)).left(200).simplified();
}

QString baseNameOf(const Plotted& plotted) {
    static const QRegularExpression others("\\W+", QRegularExpression::UseUnicodePropertiesOption);
    return toQt(plotted.info().label).left(60).toLower().replace(others, "_");
}

} // namespace orrery
