#include "viewer/analysis/plot_data.h"

#include "engine/capture/growth.h"
#include "engine/scene/attributes/settings.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"

namespace orrery {

PlotData::PlotData(Workspace& workspace) : workspace_(workspace) {
    connect(&workspace, &Workspace::sceneChanged, this, &PlotData::measure);
    connect(&workspace.selection(), &Selection::changed, this, &PlotData::measure);
}

void PlotData::setQuantity(Quantity quantity) {
    quantity_ = quantity;
    lines_.clear();
    measure();
}

void PlotData::setActive(bool active) {
    if (std::exchange(isActive_, active) != active)
        measure();
}

std::vector<PlotSubject> PlotData::candidates() const {
    return subjectsOf(*workspace_.playback(), quantity_, workspace_.selectedOccurrences());
}

QPen PlotData::penOf(std::size_t line) const {
    const std::size_t parts = quantity().parts.size();
    const std::size_t part = line % parts;
    const std::size_t subject = line / parts;
    constexpr double width = 1.5;
    if (parts > 1 && subjects_.size() == 1) {
        const std::array energies{theme().selected, theme().world(2), theme().simulated};
        return {quantity_ == Quantity::Position ? theme().axes[part] : energies[part], width};
    }
    const QColor color = theme().world(quantity().isOfWorld() ? subjects_[subject].world : subject);
    const std::size_t mainPart = quantity_ == Quantity::Position ? 1 : parts - 1;
    if (part == mainPart)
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

void PlotData::measure() {
    const bool hasGrown = grownSince(std::exchange(measured_, workspace_.scene()), workspace_.scene()).has_value();
    const QStringList earlierLines = lineNames();
    subjects_ = isActive_ ? candidates() : std::vector<PlotSubject>();
    unplotted_ = subjects_.size() - std::min(subjects_.size(), mostSubjects);
    subjects_.resize(subjects_.size() - unplotted_);
    nameLines();
    const bool goesOn = hasGrown && lineNames() == earlierLines;
    if (!goesOn) {
        runner_.stop();
        isStale_ = true;
    }
    const auto show = [this, goesOn](const QuantityScan::Values& values) {
        if (isMeasuring() && std::ranges::all_of(values, &std::vector<float>::empty))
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
        const auto scan = std::make_shared<QuantityScan>(workspace_.playback(), quantity_, subjects_,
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
        names << paths.back().section('/', -1);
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

} // namespace orrery
