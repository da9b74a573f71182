#include "viewer/analysis/event_page.h"

#include "engine/core/text.h"
#include "engine/playback/script_effects.h"
#include "viewer/action_buttons.h"
#include "viewer/qt_text.h"
#include "viewer/timeline/time_axis.h"
#include "viewer/viewport/go_to.h"
#include "viewer/widgets.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>
#include <QScopedValueRollback>

namespace orrery {
namespace {

QComboBox* typesBox() {
    using enum EventType;
    auto* box = new QComboBox;
    box->setObjectName("types");
    box->setToolTip("The types of event that are listed");
    box->setFocusPolicy(Qt::NoFocus);
    const auto add = [box](const char* title, const EventTypes& types) { box->addItem(title, types.to_ullong()); };
    add("All types", EventTypes().set());
    add("Impacts", eventTypesOf({ContactBegin}));
    add("Contacts", eventTypesOf({ContactBegin, ContactEnd}));
    add("Triggers", eventTypesOf({TriggerEnter, TriggerExit}));
    add("Joint breaks", eventTypesOf({JointBreak}));
    return box;
}

void goToEvent(Viewport& viewport, const SceneEvent& event) {
    const bool isAtItsPoint = event.type == EventType::ContactBegin || event.type == EventType::JointBreak;
    goTo(viewport, {event.time, {event.a, event.b}, event.world, std::vector(isAtItsPoint ? 1 : 0, event.point)});
}

} // namespace

EventPage::EventPage(Viewport& viewport, std::initializer_list<QAction*> actions)
    : viewport_(viewport), workspace_(viewport.workspace()), rows_(new RowList(model_, 20)), types_(typesBox()),
      ofSelection_(new QCheckBox("Only the selection")), summary_(plainLabel({}, "dim")) {
    rows_->setObjectName("events");
    rows_->setAccessibleName("Events");
    rows_->setTextElideMode(Qt::ElideMiddle);
    rows_->setIconSize({14, 14});
    for (const auto& [column, width] :
         {std::pair(EventModel::When, 76), std::pair(EventModel::What, 136), std::pair(EventModel::Strength, 156)}) {
        rows_->horizontalHeader()->setSectionResizeMode(column, QHeaderView::Fixed);
        rows_->setColumnWidth(column, width);
    }
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(0);
    row->addWidget(filters(actions));
    row->addWidget(rows_, 1);

    connect(types_, &QComboBox::currentIndexChanged, this, &EventPage::list);
    connect(ofSelection_, &QCheckBox::toggled, this, &EventPage::list);
    connect(&workspace_, &Workspace::sceneChanged, this, &EventPage::list);
    connect(&workspace_.selection(), &Selection::changed, this, [this] {
        if (!isChoosing_ && ofSelection_->isChecked())
            list();
    });
    connect(&workspace_.playhead(), &Playhead::moved, this, &EventPage::followPlayhead);
    connect(&model_, &EventModel::rowsInserted, this, &EventPage::followPlayhead);
    connect(&model_, &EventModel::progressed, this, &EventPage::describe);
    connect(rows_, &RowList::chosen, this, &EventPage::choose);
}

EventPage::~EventPage() {
    delete rows_; // Before its model.
}

QWidget* EventPage::filters(std::initializer_list<QAction*> actions) {
    ofSelection_->setObjectName("ofSelection");
    ofSelection_->setToolTip("With all that is below it. While nothing is selected, every event is listed.");
    ofSelection_->setFocusPolicy(Qt::NoFocus);
    ofSelection_->setChecked(true);
    summary_->setObjectName("summary");
    summary_->setWordWrap(true);
    summary_->setAlignment(Qt::AlignTop);
    summary_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

    auto* top = new QHBoxLayout;
    top->setSpacing(2);
    top->addWidget(types_, 1);
    for (QAction* action : actions)
        top->addWidget(actionButton(*action));

    auto* side = new QWidget;
    side->setFixedWidth(TimeAxis::gutter);
    auto* column = new QVBoxLayout(side);
    column->setContentsMargins(6, 5, 4, 0);
    column->addLayout(top);
    column->addWidget(ofSelection_);
    column->addWidget(summary_, 1);
    return side;
}

void EventPage::showEvent(QShowEvent* /*event*/) {
    list();
}

void EventPage::hideEvent(QHideEvent* /*event*/) {
    model_.clear();
}

void EventPage::list() {
    if (!isVisible())
        return;
    const auto chosen = ofSelection_->isChecked() ? workspace_.selectedOccurrences() : std::vector<std::size_t>();
    scope_.clear();
    if (!chosen.empty())
        scope_ = " of " + toQt(chosen.size() == 1 ? workspace_.occurrences()[chosen.front()].node->name
                                                  : formatCount(chosen.size(), "node", "nodes"));
    EventFilter filter{EventTypes(types_->currentData().toULongLong())};
    filter.limitTo(*workspace_.playback(), chosen);
    model_.list(workspace_.playback(), std::move(filter));
}

void EventPage::describe() {
    const auto count = static_cast<std::size_t>(model_.rowCount());
    summary_->setText(toQt(formatCount(count, "event", "events")) + scope_ + (model_.isListing() ? " so far" : ""));
    if (model_.isListing())
        rows_->setEmptyText("Looking for events…");
    else if (scope_.isEmpty() && types_->currentIndex() == 0)
        rows_->setEmptyText("No events. They come when bodies touch, enter triggers or break joints.");
    else
        rows_->setEmptyText((types_->currentIndex() == 0 ? "No events" : "No such events") + scope_ + '.');
}

void EventPage::followPlayhead() {
    model_.setTime(workspace_.playhead().time());
    rows_->viewport()->update();
    const int latest = model_.latestRow();
    const QModelIndex current = rows_->currentIndex();
    if (latest < 0) {
        rows_->selectionModel()->clear();
        if (current.isValid())
            rows_->scrollToTop();
    } else if (!current.isValid() || model_.rowAt(current.row()).time != model_.rowAt(latest).time) {
        rows_->follow(latest);
    }
}

void EventPage::choose(const QModelIndex& index) {
    const SceneEvent event = model_.rowAt(index.row());
    const auto def = defAt(workspace_.playback()->worlds[event.world], event.time);
    std::vector<Path> paths;
    for (const auto& [column, occurrence] :
         {std::pair(EventModel::First, event.a), std::pair(EventModel::Second, event.b)}) {
        const std::size_t body = workspace_.playback()->bodyOf[occurrence];
        const bool isOnAName = index.column() == EventModel::First || index.column() == EventModel::Second;
        if (isOnAName ? index.column() == column
                      : body == noIndex || def->bodies[body].properties.type != BodyType::Static)
            paths.push_back(workspace_.occurrences().pathOf(occurrence));
    }
    const QScopedValueRollback choosing(isChoosing_, true);
    goToEvent(viewport_, event);
    rows_->setCurrentIndex(index);
    workspace_.selection().set(std::move(paths));
}

bool seekImpact(Viewport& viewport, bool forwards) {
    Workspace& workspace = viewport.workspace();
    EventFilter filter{eventTypesOf({EventType::ContactBegin})};
    filter.limitTo(*workspace.playback(), workspace.selectedOccurrences());
    const Playhead& playhead = workspace.playhead();
    const auto impact = adjacentEvent(*workspace.playback(), filter, playhead.time(), forwards, playhead.duration());
    if (impact)
        goToEvent(viewport, *impact);
    return impact.has_value();
}

} // namespace orrery
