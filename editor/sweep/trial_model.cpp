#include "editor/sweep/trial_model.h"

#include "viewer/qt_text.h"
#include "viewer/theme.h"

namespace orrery {
namespace {

constexpr qsizetype longestCell = 200;

QString cellText(const Json& value) {
    return toQt(briefText(value)).left(longestCell);
}

} // namespace

TrialModel::TrialModel(const SweepSession& session, QObject* parent) : QAbstractTableModel(parent), session_(session) {
    connect(&session, &SweepSession::aboutToRestart, this, &TrialModel::beginResetModel);
    connect(&session, &SweepSession::restarted, this, &TrialModel::takeColumns);
    connect(&session, &SweepSession::changed, this, &TrialModel::takeRows);
}

void TrialModel::takeColumns() {
    rows_ = 0;
    names_.clear();
    if (const Sweep* sweep = session_.sweep()) {
        names_.emplace_back("#");
        std::ranges::transform(sweep->variables(), std::back_inserter(names_), &Variable::name);
        std::ranges::transform(sweep->measures(), std::back_inserter(names_), &Measure::name);
    }
    endResetModel();
}

void TrialModel::takeRows() {
    const auto count = static_cast<int>(session_.trials().size());
    if (count == rows_)
        return;
    beginInsertRows({}, rows_, count - 1);
    rows_ = count;
    endInsertRows();
}

QVariant TrialModel::data(const QModelIndex& index, int role) const {
    const SweepTrial& trial = session_.trials()[static_cast<std::size_t>(index.row())];
    if (role == Qt::ToolTipRole)
        return plainTip(describeTrial(*session_.sweep(), trial));
    if (index.column() == 0 && role == Qt::ForegroundRole)
        return trial.error ? theme().error : trial.warnings.empty() ? theme().dimText : theme().keyed;
    if (index.column() == 0)
        return role == Qt::DisplayRole || role == sortRole ? QVariant(index.row() + 1) : QVariant();

    const auto column = static_cast<std::size_t>(index.column() - 1);
    const bool isResult = column >= trial.values.size();
    const Json& cell = isResult ? trial.results[column - trial.values.size()] : trial.values[column];
    const bool hasFailed = isResult && cell.is_null() && trial.error;
    if (role == Qt::DisplayRole)
        return hasFailed ? "Failed" : cellText(cell);
    if (role == Qt::ForegroundRole && hasFailed)
        return theme().error;
    if (role != sortRole)
        return {};
    if (cell.is_string())
        return cellText(cell);
    return (cell.is_array() ? numberIn(cell, 0) : numberIn(cell)).value_or(infinity);
}

QVariant TrialModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    const std::string& name = names_[static_cast<std::size_t>(section)];
    const auto isAlike = [&](const std::string& other) { return shortNameOf(other) == shortNameOf(name); };
    if (role == Qt::DisplayRole)
        return std::ranges::count_if(names_, isAlike) > 1 ? toQt(name) : shortNameOf(name);
    if (role == Qt::TextAlignmentRole)
        return QVariant::fromValue(Qt::AlignLeft | Qt::AlignVCenter);
    return role == Qt::ToolTipRole && section > 0 ? plainTip(toQt(name)) : QVariant();
}

QString describeTrial(const Sweep& sweep, const SweepTrial& trial) {
    QStringList lines{QString("Trial %1").arg(trial.index + 1)};
    for (std::size_t index = 0; index < trial.values.size(); ++index)
        lines << toQt(sweep.variables()[index].name()) + " = " + cellText(trial.values[index]);
    for (std::size_t index = 0; index < trial.results.size(); ++index)
        if (!trial.error || !trial.results[index].is_null())
            lines << toQt(sweep.measures()[index].name) + " → " + cellText(trial.results[index]);
    if (trial.error)
        lines << toSentence(*trial.error);
    std::ranges::transform(trial.warnings, std::back_inserter(lines), toSentence);
    return lines.join('\n');
}

} // namespace orrery
