#include "viewer/script_log/log_model.h"

#include "engine/simulation/query_text.h"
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

int alignmentOf(int column) {
    const bool isNumber = column == LogModel::When || column == LogModel::SourceLine;
    return int(Qt::AlignVCenter | (isNumber ? Qt::AlignRight : Qt::AlignLeft));
}

} // namespace

void LogModel::list(const std::shared_ptr<const Playback>& playback, LogFilter filter) {
    clear();
    playback_ = playback;
    names_ = std::make_unique<PathNames>(playback->occurrences());
    const double duration = playback->scene().settings().get(attr::duration);
    runner_.start(std::make_shared<LogScan>(playback, duration, std::move(filter)),
                  [this](const std::vector<LogRow>& rows) {
                      if (!rows.empty()) {
                          beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(rows.size()) - 1);
                          rows_.insert(rows_.end(), rows.begin(), rows.end());
                          endInsertRows();
                      }
                      emit progressed();
                  });
    emit progressed();
}

void LogModel::clear() {
    runner_.stop();
    beginResetModel();
    rows_.clear();
    names_.reset();
    playback_.reset();
    endResetModel();
}

int LogModel::find(const LogRow& row) const {
    const auto step = std::ranges::equal_range(rows_, row.time, {}, &LogRow::time);
    const auto found = std::ranges::find(step, row);
    return found == step.end() ? -1 : static_cast<int>(found - rows_.begin());
}

int LogModel::latestRow() const {
    const auto later = std::ranges::upper_bound(rows_, time_, {}, &LogRow::time);
    if (later == rows_.begin())
        return -1;
    const auto last = std::prev(later);
    const auto latest =
        last->kind == LogRow::Kind::Error ? last : std::ranges::lower_bound(rows_, last->time, {}, &LogRow::time);
    return static_cast<int>(latest - rows_.begin());
}

int LogModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

QVariant LogModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const LogRow& row = rowAt(index.row());
    const Look& look = lookOf(row.kind);
    switch (role) {
    case Qt::DisplayRole: return textOf(row, index.column());
    case Qt::TextAlignmentRole: return alignmentOf(index.column());
    case Qt::ForegroundRole:
        return !row.entry ? theme().*look.color : row.time > time_ ? theme().dimText : theme().text;
    case Qt::DecorationRole: return index.column() == What ? icon(look.icon, theme().*look.color) : QVariant();
    case Qt::ToolTipRole:
        return plainTip((row.node == noIndex ? "" : toQt(names_->of(row.node)) + '\n') + textOf(row, Outcome));
    default: return {};
    }
}

QVariant LogModel::headerData(int section, Qt::Orientation orientation, int role) const {
    constexpr std::array<const char*, ColumnCount> titles{"Time", "Node", "Line", "Kind", "Result"};
    if (orientation == Qt::Horizontal && role == Qt::DisplayRole)
        return titles[static_cast<std::size_t>(section)];
    return role == Qt::TextAlignmentRole ? alignmentOf(section) : QVariant();
}

QString LogModel::textOf(const LogRow& row, int column) const {
    switch (column) {
    case When: return QString::number(row.time, 'f', 3) + " s";
    case Who: return row.node == noIndex ? QString() : toQt(names_->of(row.node));
    case SourceLine: return row.line > 0 ? QString::number(row.line) : QString();
    case What: return row.isQuery() ? toQt(luaNameOf(row.entry->query->query.kind)) : lookOf(row.kind).title;
    default: return summaryOf(*playback_, row);
    }
}

} // namespace orrery
