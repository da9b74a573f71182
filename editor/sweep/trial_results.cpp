#include "editor/sweep/trial_results.h"

#include "editor/sweep/trial_model.h"
#include "engine/analysis/csv.h"
#include "viewer/analysis/row_list.h"
#include "viewer/qt_text.h"
#include "viewer/widgets.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QSortFilterProxyModel>

namespace orrery {
namespace {

QComboBox* newAxisBox(const QString& name, const QString& tip) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setToolTip(tip);
    box->setFocusPolicy(Qt::NoFocus);
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return box;
}

QString sheetCell(const Json& value) {
    const std::string text = value.is_string() ? csvCell(value.get<std::string>()) : compactText(OrderedJson(value));
    return value.is_null() ? QString() : toQt(text).replace('\t', ' ');
}

} // namespace

TrialResults::TrialResults(SweepSession& session)
    : session_(session), readout_(newAxisBox("readout", "The result that the chart and the colours show")),
      against_(newAxisBox("against", "One variable for a plot, or two for a heat map")),
      chart_(new TrialChart(session)), sorted_(new QSortFilterProxyModel(this)), table_(new RowList(*sorted_, 20)) {
    sorted_->setSourceModel(new TrialModel(session, this));
    sorted_->setSortRole(TrialModel::sortRole);
    table_->setObjectName("trial table");
    table_->setMinimumHeight(64);
    table_->setHorizontalScrollBarPolicy(Qt::ScrollBarAsNeeded);
    table_->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    table_->setSortingEnabled(true);
    QHeaderView& header = *table_->horizontalHeader();
    header.setSectionsClickable(true);
    header.setSectionResizeMode(QHeaderView::Interactive);
    header.setStretchLastSection(true);
    header.setTextElideMode(Qt::ElideMiddle);

    auto* choices = new QHBoxLayout;
    choices->setContentsMargins(8, 0, 8, 4);
    choices->setSpacing(5);
    choices->addWidget(readout_, 1);
    choices->addWidget(plainLabel("by", "dim"));
    choices->addWidget(against_, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addLayout(choices);
    column->addWidget(chart_, 6);
    column->addWidget(table_, 5);

    connect(&session, &SweepSession::restarted, this, &TrialResults::offerAxes);
    connect(&session, &SweepSession::changed, this, &TrialResults::refresh);
    connect(readout_, &QComboBox::activated, this,
            [this](int index) { session_.showReadout(static_cast<std::size_t>(index)); });
    connect(against_, &QComboBox::activated, this,
            [this](int index) { chart_->setAxes(axes_[static_cast<std::size_t>(index)]); });
    connect(table_, &RowList::chosen, this, [this](const QModelIndex& index) {
        session_.apply(static_cast<std::size_t>(sorted_->mapToSource(index).row()));
    });
}

/// Heat maps come first.
void TrialResults::offerAxes() {
    readout_->clear();
    against_->clear();
    axes_.clear();
    followed_.reset();
    if (!session_.sweep())
        return;
    const std::size_t count = session_.sweep()->variables().size();
    const auto nameOf = [&](std::size_t variable) {
        return sorted_->headerData(static_cast<int>(variable) + 1, Qt::Horizontal).toString();
    };
    for (std::size_t across = 0; across < count; ++across)
        for (std::size_t up = across + 1; up < count; ++up)
            axes_.push_back({across, up});
    for (std::size_t across = 0; across < count; ++across)
        axes_.push_back({across});
    for (const auto& [across, up] : axes_)
        against_->addItem(up ? nameOf(across) + " × " + nameOf(*up) : nameOf(across));
    against_->view()->setMinimumWidth(against_->view()->sizeHintForColumn(0) + 16);
    chart_->setAxes(axes_.front());

    constexpr int widthOfNumbers = 46;
    const int columns = sorted_->columnCount();
    table_->sortByColumn(0, Qt::AscendingOrder);
    table_->setColumnWidth(0, widthOfNumbers);
    for (int column = 1; column < columns; ++column)
        table_->setColumnWidth(column, std::max((parentWidget()->width() - widthOfNumbers - 12) / (columns - 1), 80));
}

void TrialResults::refresh() {
    for (const SweepSession::Readout& readout :
         std::span(session_.readouts()).subspan(static_cast<std::size_t>(readout_->count()))) {
        readout_->addItem(readout.name);
        readout_->view()->setMinimumWidth(std::min(readout_->view()->sizeHintForColumn(0) + 16, 600));
    }
    if (const auto current = session_.current(); current && std::exchange(followed_, current) != current)
        table_->follow(sorted_->mapFromSource(sorted_->sourceModel()->index(static_cast<int>(*current), 0)).row());
}

QString TrialResults::tableText() const {
    QStringList cells{"trial"};
    for (const Variable& variable : session_.sweep()->variables())
        cells << sheetCell(variable.name());
    for (const Measure& measure : session_.sweep()->measures())
        cells << sheetCell(measure.name);
    QString text = cells.join('\t') + "\terror\n";
    for (int row = 0; row < sorted_->rowCount(); ++row) {
        const SweepTrial& trial =
            session_.trials()[static_cast<std::size_t>(sorted_->mapToSource(sorted_->index(row, 0)).row())];
        cells = {QString::number(trial.index + 1)};
        std::ranges::transform(trial.values, std::back_inserter(cells), sheetCell);
        std::ranges::transform(trial.results, std::back_inserter(cells), sheetCell);
        text += cells.join('\t') + '\t' + sheetCell(trial.error.value_or("")) + '\n';
    }
    return text;
}

} // namespace orrery
