#include "viewer/script_log/log_model.h"

#include "viewer/icons.h"
#include "viewer/qt_text.h"
#include "viewer/script_log/log_report.h"
#include "viewer/theme.h"

namespace orrery {
namespace {

struct Look {
    const char* title; // A query has the name of its function instead.
    std::string_view icon;
    QColor Theme::* color;
};

const Look& lookOf(LogRow::Kind kind) {
    static constexpr std::array<Look, 5> looks{{{"print", "printed", &Theme::dimText},
                                                {"", "dot", &Theme::simulated},
                                                {"", "close", &Theme::error},
                                                {"Log full", "warning", &Theme::keyed},
                                                {"Error", "warning", &Theme::error}}};
    return looks[static_cast<std::size_t>(kind)];
}

} // namespace

int LogModel::find(const LogRow& row) const {
    const auto step = std::ranges::equal_range(rows(), row.time, {}, &LogPlace::time);
    const auto found = std::ranges::find(step, LogPlace::of(row));
    return found == step.end() ? -1 : static_cast<int>(found - rows().begin());
}

int LogModel::latestRow() const {
    const auto later = std::ranges::upper_bound(rows(), time(), {}, &LogPlace::time);
    if (later == rows().begin())
        return -1;
    const auto last = std::prev(later);
    const auto latest =
        last->kind == LogRow::Kind::Error ? last : std::ranges::lower_bound(rows(), last->time, {}, &LogPlace::time);
    return static_cast<int>(latest - rows().begin());
}

std::optional<LogRow> LogModel::read(const LogPlace& place) const {
    constexpr std::size_t mostHeld = 48;
    auto row = place.rowIn(playback());
    if (row && std::ranges::find(held_, row->step) == held_.end()) {
        held_.push_front(row->step);
        held_.resize(std::min(held_.size(), mostHeld));
    }
    return row;
}

QVariant LogModel::cell(const LogPlace& place, int column, int role) const {
    const auto found = read(place);
    if (!found)
        return {};
    const LogRow& row = *found;
    const Look& look = lookOf(row.kind);
    switch (role) {
    case Qt::DisplayRole: return textOf(row, static_cast<Column>(column));
    case Qt::ForegroundRole:
        return !row.entry ? theme().*look.color : row.time > time() ? theme().dimText : theme().text;
    case Qt::DecorationRole: return column == What ? icon(look.icon, theme().*look.color) : QVariant();
    case Qt::ToolTipRole:
        return plainTip((row.node == noIndex ? "" : toQt(names().of(row.node)) + '\n') + textOf(row, Outcome));
    default: return {};
    }
}

QString LogModel::textOf(const LogRow& row, Column column) const {
    switch (column) {
    case When: return QString::number(row.time, 'f', 3) + " s";
    case Who: return row.node == noIndex ? QString() : toQt(names().of(row.node));
    case SourceLine: return row.line > 0 ? QString::number(row.line) : QString();
    case Tag: return tagOf(row);
    case What:
        if (row.kind == LogRow::Kind::Print && playback().worlds[row.world].def->isCaptured())
            return "Message";
        return row.isQuery() ? kindOfQuery(playback(), row) : lookOf(row.kind).title;
    case Outcome: return summaryOf(playback(), row);
    }
    return {};
}

} // namespace orrery
