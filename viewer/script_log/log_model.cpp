#include "viewer/script_log/log_model.h"

#include "engine/playback/queries/text.h"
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
    const auto step = std::ranges::equal_range(rows(), row.time, {}, &LogRow::time);
    const auto found = std::ranges::find(step, row);
    return found == step.end() ? -1 : static_cast<int>(found - rows().begin());
}

int LogModel::latestRow() const {
    const auto later = std::ranges::upper_bound(rows(), time(), {}, &LogRow::time);
    if (later == rows().begin())
        return -1;
    const auto last = std::prev(later);
    const auto latest =
        last->kind == LogRow::Kind::Error ? last : std::ranges::lower_bound(rows(), last->time, {}, &LogRow::time);
    return static_cast<int>(latest - rows().begin());
}

QVariant LogModel::cell(const LogRow& row, int column, int role) const {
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
    case What: return row.isQuery() ? toQt(luaNameOf(row.entry->query->query.kind)) : lookOf(row.kind).title;
    case Outcome: return summaryOf(playback(), row);
    }
    return {};
}

} // namespace orrery
