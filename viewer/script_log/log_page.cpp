#include "viewer/script_log/log_page.h"

#include "engine/core/text.h"
#include "viewer/action_buttons.h"
#include "viewer/probe/report_view.h"
#include "viewer/qt_text.h"
#include "viewer/script_log/log_report.h"
#include "viewer/timeline/time_axis.h"
#include "viewer/widgets.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>
#include <QStyledItemDelegate>

namespace orrery {
namespace {

QComboBox* kindsBox() {
    using enum LogRow::Kind;
    auto* box = new QComboBox;
    box->setObjectName("kinds");
    box->setToolTip("The kinds of entry that are listed");
    box->setFocusPolicy(Qt::NoFocus);
    const auto add = [box](const char* title, const LogKinds& kinds) { box->addItem(title, kinds.to_ullong()); };
    add("All kinds", LogKinds().set());
    add("Prints", logKindsOf({Print}));
    add("Queries", logKindsOf({Hit, Miss}));
    add("Misses", logKindsOf({Miss}));
    return box;
}

QCheckBox* checkedBox(const char* name, const QString& text, const QString& tip) {
    auto* box = new QCheckBox(text);
    box->setObjectName(name);
    box->setToolTip(tip);
    box->setFocusPolicy(Qt::NoFocus);
    box->setChecked(true);
    return box;
}

/// A path too long for its column keeps its end, which is the node's name.
class PathDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        option->textElideMode = Qt::ElideLeft;
    }
};

} // namespace

LogPage::LogPage(LogFocus& focus, std::initializer_list<QAction*> ofList, std::initializer_list<QAction*> ofRow)
    : workspace_(focus.workspace()), focus_(focus), rows_(new RowList(model_, 20)), kinds_(kindsBox()),
      ofSelection_(checkedBox("ofSelection", "Only the selection",
                              "With all that is below it. While that has no script, every script is listed. A captured "
                              "query also counts for what it hits or skips.")),
      onlyChanges_(
          checkedBox("onlyChanges", "Only changes",
                     "Leaves out an entry that only repeats the last one from its line of source, or with its tag")),
      summary_(plainLabel({}, "dim")), report_(new ReportView(workspace_)) {
    rows_->setObjectName("log");
    rows_->setAccessibleName("Script log");
    rows_->setIconSize({14, 14});
    rows_->setItemDelegateForColumn(LogModel::Who, new PathDelegate(rows_));
    for (const auto& [column, width] :
         {std::pair(LogModel::When, 62), std::pair(LogModel::Who, 80), std::pair(LogModel::SourceLine, 42),
          std::pair(LogModel::Tag, 72), std::pair(LogModel::What, 92)}) {
        rows_->horizontalHeader()->setSectionResizeMode(column, QHeaderView::Interactive);
        rows_->setColumnWidth(column, width);
    }
    report_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(0);
    row->addWidget(controls(ofList, ofRow));
    row->addWidget(rows_, 9);
    row->addSpacing(2);
    row->addWidget(report_, 5);

    connect(kinds_, &QComboBox::currentIndexChanged, this, &LogPage::list);
    connect(ofSelection_, &QCheckBox::toggled, this, &LogPage::list);
    connect(onlyChanges_, &QCheckBox::toggled, this, &LogPage::list);
    connect(&workspace_, &Workspace::sceneChanged, this, &LogPage::list);
    connect(&workspace_.selection(), &Selection::changed, this, [this] {
        if (isVisible() && chosenFilter() != listed_)
            list();
        explainFocus();
    });
    connect(&workspace_.playhead(), &Playhead::moved, this, &LogPage::followPlayhead);
    connect(&workspace_.playhead(), &Playhead::changed, this, &LogPage::followPlayhead);
    connect(&model_, &LogModel::progressed, this, &LogPage::followPlayhead);
    connect(&model_, &LogModel::progressed, this, &LogPage::describe);
    connect(&focus, &LogFocus::changed, this, &LogPage::markFocus);
    connect(&focus, &LogFocus::changed, this, &LogPage::explainFocus);
    connect(rows_, &RowList::chosen, this, [this](const QModelIndex& index) {
        if (const auto entry = model_.entryAt(index.row()))
            focus_.goTo(*entry);
    });
    connect(&model_, &LogModel::rowsInserted, this,
            [this](const QModelIndex&, int first, int last) { noticeTags(first, last); });
    connect(rows_, &RowList::doubleClicked, &focus, &LogFocus::openScript);
    connect(report_, &ReportView::cureChosen, this, &LogPage::cureChosen);
}

LogPage::~LogPage() {
    delete rows_; // Before its model.
}

QWidget* LogPage::controls(std::initializer_list<QAction*> ofList, std::initializer_list<QAction*> ofRow) {
    summary_->setObjectName("summary");
    summary_->setWordWrap(true);
    summary_->setAlignment(Qt::AlignTop);
    summary_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

    auto* top = new QHBoxLayout;
    top->setSpacing(2);
    top->addWidget(kinds_, 1);
    for (QAction* action : ofList)
        top->addWidget(actionButton(*action));
    auto* bottom = new QHBoxLayout;
    bottom->setSpacing(2);
    for (QAction* action : ofRow)
        bottom->addWidget(actionButton(*action, Qt::ToolButtonTextBesideIcon));
    bottom->addStretch();
    auto* side = new QWidget;
    side->setFixedWidth(TimeAxis::gutter);
    auto* column = new QVBoxLayout(side);
    column->setContentsMargins(6, 5, 4, 4);
    column->addLayout(top);
    column->addWidget(ofSelection_);
    column->addWidget(onlyChanges_);
    column->addWidget(summary_, 1);
    column->addLayout(bottom);
    return side;
}

void LogPage::showEvent(QShowEvent* /*event*/) {
    list();
    explainFocus();
}

void LogPage::hideEvent(QHideEvent* /*event*/) {
    model_.clear();
    focus_.set(std::nullopt);
}

LogFilter LogPage::chosenFilter() const {
    LogFilter filter{LogKinds(kinds_->currentData().toULongLong()),
                     onlyChanges_->isChecked() ? Novelty::Change : Novelty::Repeat};
    if (ofSelection_->isChecked())
        filter.nodes = scriptsWithin(*workspace_.playback(), workspace_.selectedOccurrences());
    return filter;
}

void LogPage::list() {
    if (!isVisible())
        return;
    const Playback& playback = *workspace_.playback();
    const auto hasLines = [](const PlayedWorld& world) { return isScripted(world) && !world.def->isCaptured(); };
    const auto isCaptured = [&](std::size_t node) { return playback.worlds[playback.worldOf(node)].def->isCaptured(); };
    listed_ = chosenFilter();
    const bool areScripts = std::ranges::none_of(listed_.nodes, isCaptured);
    const std::vector<std::size_t> named = areScripts ? listed_.nodes : workspace_.selectedOccurrences();
    scope_ = named.empty()       ? QString()
             : named.size() == 1 ? toQt(" of " + playback.occurrences()[named.front()].node->name)
                                 : QString(areScripts ? " of %1 scripts" : " of %1 nodes").arg(named.size());
    model_.list(workspace_.playback(), listed_);
    if (const bool isOfPrograms = hasScripts(playback) && std::ranges::none_of(playback.worlds, hasLines);
        isOfPrograms != rows_->isColumnHidden(LogModel::SourceLine)) {
        rows_->setColumnHidden(LogModel::SourceLine, isOfPrograms);
        rows_->setColumnWidth(LogModel::Who, isOfPrograms ? 96 : 80);
    }
    if (model_.rowCount() == 0)
        rows_->hideColumn(LogModel::Tag);
    const QString latest = QString::number(playback.scene().settings().get(attr::duration), 'f', 3) + " s";
    rows_->setColumnWidth(LogModel::When,
                          std::max(rows_->columnWidth(LogModel::When), fontMetrics().horizontalAdvance(latest) + 18));
}

void LogPage::noticeTags(int first, int last) {
    for (int row = first; row <= last && rows_->isColumnHidden(LogModel::Tag); ++row)
        if (model_.rowAt(row).isTagged)
            rows_->showColumn(LogModel::Tag);
}

void LogPage::describe() {
    const auto count = static_cast<std::size_t>(model_.rowCount());
    summary_->setText(count == LogPlaceScan::most
                          ? QString("The first %1 million entries%2").arg(count / 1'000'000).arg(scope_)
                          : toQt(formatCount(count, "entry", "entries")) + scope_ +
                                (model_.isListing() ? " so far" : ""));
    if (!hasScripts(*workspace_.playback()))
        rows_->setEmptyText("No node has a script. What scripts and captured programs print, and each query that they "
                            "make, is listed here.");
    else if (model_.isListing())
        rows_->setEmptyText("Reading the log…");
    else
        rows_->setEmptyText((listed_.kinds.all() ? "No prints or queries" : "No " + kinds_->currentText().toLower()) +
                            scope_ + '.');
}

void LogPage::followPlayhead() {
    if (!isVisible())
        return;
    model_.setTime(stepStartAt(*workspace_.playback(), workspace_.playhead().time()));
    rows_->viewport()->update();
    if (!focus_.isAtPlayhead())
        focus_.set(model_.entryAt(model_.latestRow()));
    markFocus();
    if (explainsMoment_ != restsAtFocus())
        explainFocus();
}

void LogPage::markFocus() {
    const std::optional<LogRow>& focused = focus_.row();
    const int row = focused ? model_.find(*focused) : -1;
    if (row == rows_->currentIndex().row())
        return;
    if (row < 0)
        return rows_->selectionModel()->clear();
    rows_->follow(row);
}

bool LogPage::restsAtFocus() const {
    return focus_.isAtPlayhead() && !workspace_.playhead().isPlaying();
}

void LogPage::explainFocus() {
    if (!isVisible())
        return;
    explainsMoment_ = restsAtFocus();
    const auto moment = explainsMoment_ ? workspace_.moment() : nullptr;
    const std::optional<LogRow>& row = focus_.row();
    report_->display(row ? reportOf(*workspace_.playback(), *row, moment.get())
                         : Report{.explanation = "Click a query to see what it hits, and why it passes the rest."});
}

} // namespace orrery
