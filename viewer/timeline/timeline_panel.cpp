#include "viewer/timeline/timeline_panel.h"

#include "engine/core/text.h"
#include "viewer/action_buttons.h"
#include "viewer/number_edit.h"
#include "viewer/qt_text.h"
#include "viewer/timeline/stepping.h"
#include "viewer/widgets.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDockWidget>
#include <QMainWindow>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolTip>

namespace orrery {
namespace {

void addButtons(QBoxLayout& layout, std::initializer_list<QAction*> actions) {
    for (QAction* action : actions)
        action ? layout.addWidget(actionButton(*action)) : layout.addSpacing(10);
}

QComboBox* speedBox(Playhead& playhead) {
    auto* box = new QComboBox;
    box->setObjectName("speed");
    box->setToolTip("Playing speed");
    box->setFocusPolicy(Qt::NoFocus);
    for (const double speed : {0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0})
        box->addItem(toQt(formatNumber(speed)) + "×", speed);
    box->setCurrentIndex(box->findData(playhead.speed()));
    QObject::connect(box, &QComboBox::currentIndexChanged, &playhead,
                     [box, &playhead] { playhead.setSpeed(box->currentData().toDouble()); });
    return box;
}

} // namespace

TimelinePanel::TimelinePanel(Workspace& workspace)
    : workspace_(workspace), ruler_(new Ruler(workspace, axis_)), transport_(new QHBoxLayout), tools_(new QHBoxLayout),
      time_(new NumberEdit("time")), frame_(plainLabel({}, "dim")), tabs_(new QTabBar), pages_(new QStackedWidget) {
    time_->setToolTip("The playhead. Type seconds, a frame such as 90f, or a step such as #180.");
    time_->setFixedWidth(72);
    time_->setFocusPolicy(Qt::ClickFocus);
    frame_->setObjectName("frame");
    frame_->setToolTip(
        "The step is that of the shown world, else of the selection's, else of the one that steps fastest.");
    frame_->setStyleSheet("QLabel { font-size: 11px; }");
    frame_->setFixedSize(84, 28); // A label that resizes would lay out the window again at every frame.
    tabs_->setObjectName("pages");
    tabs_->setFocusPolicy(Qt::NoFocus);
    tabs_->setDrawBase(false);
    tabs_->setExpanding(false);

    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(6, 0, 6, 4);
    bar->setSpacing(6);
    transport_->setSpacing(1);
    tools_->setSpacing(1);
    bar->addLayout(transport_);
    bar->addWidget(speedBox(workspace.playhead()));
    bar->addWidget(time_);
    bar->addWidget(frame_);
    bar->addLayout(tools_);
    bar->addStretch();
    bar->addWidget(tabs_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addLayout(bar);
    column->addWidget(ruler_);
    column->addWidget(pages_, 1);

    connect(tabs_, &QTabBar::currentChanged, this, [this](int index) {
        pages_->setCurrentIndex(index);
        makeRoomForPage();
    });
    connect(time_, &QLineEdit::editingFinished, this, &TimelinePanel::takeTypedTime);
    connect(&workspace.playhead(), &Playhead::moved, this, &TimelinePanel::showTime);
    connect(&workspace.playhead(), &Playhead::changed, this, [this] {
        axis_.setDuration(workspace_.playhead().duration());
        showTime();
    });
    connect(&workspace, &Workspace::sceneChanged, this, &TimelinePanel::showTime);
    connect(&workspace, &Workspace::shownWorldChanged, this, &TimelinePanel::showTime);
    connect(&workspace.selection(), &Selection::changed, this, &TimelinePanel::showTime);
    connect(&workspace, &Workspace::sceneReplaced, &axis_, &TimeAxis::showAll);
    showTime();
}

TimelinePanel::~TimelinePanel() {
    time_->disconnect(this); // Losing focus finishes its editing.
}

void TimelinePanel::addTransport(std::initializer_list<QAction*> actions) {
    addButtons(*transport_, actions);
}

void TimelinePanel::addTools(std::initializer_list<QAction*> actions) {
    addButtons(*tools_, actions);
}

void TimelinePanel::addStrip(TimeRow* strip) {
    auto* column = static_cast<QBoxLayout*>(layout());
    column->insertWidget(column->indexOf(pages_), strip);
}

void TimelinePanel::addPage(QWidget* page, const QString& title) {
    pages_->addWidget(page);
    tabs_->addTab(title);
}

void TimelinePanel::showPage(QWidget& page) {
    if (QWidget* dock = parentWidget()) {
        dock->show();
        dock->raise();
    }
    tabs_->setCurrentIndex(pages_->indexOf(&page));
}

void TimelinePanel::makeRoomForPage() {
    const int missing = pages_->currentWidget()->sizeHint().height() - pages_->height();
    auto* dock = qobject_cast<QDockWidget*>(parentWidget());
    if (auto* main = qobject_cast<QMainWindow*>(window()); main && dock && isVisible() && missing > 0)
        main->resizeDocks({dock}, {dock->height() + missing}, Qt::Vertical);
}

void TimelinePanel::showTime() {
    const Playhead& playhead = workspace_.playhead();
    if (!time_->isModified()) {
        const bool isAboutToBeTyped = time_->hasSelectedText();
        time_->setText(QString::number(playhead.time(), 'f', 3) + " s");
        if (isAboutToBeTyped)
            time_->selectAll();
    }
    frame_->setText(QString("frame %1\nstep %2")
                        .arg(std::llround(playhead.time() * playhead.fps()))
                        .arg(static_cast<qint64>(steppedWorld(workspace_).stepAt(playhead.time()))));
}

void TimelinePanel::takeTypedTime() {
    if (time_->isModified()) {
        time_->setModified(false);
        const QString text = time_->text().trimmed();
        const bool isStep = text.startsWith('#');
        const bool isFrame = !isStep && text.endsWith('f', Qt::CaseInsensitive);
        Playhead& playhead = workspace_.playhead();
        if (const auto number = isStep ? readNumber(text.mid(1), {}) : readNumber(text, isFrame ? "f" : "s")) {
            playhead.setPlaying(false);
            if (isStep)
                playhead.seek(steppedWorld(workspace_).timeOf(std::llround(std::clamp(*number, 0.0, 1e15))));
            else
                playhead.seek(isFrame ? *number / playhead.fps() : *number);
        } else {
            QToolTip::showText(time_->mapToGlobal(QPoint(0, 0)), plainTip(toSentence(number.error().message)));
        }
    }
    showTime();
    if (time_->hasFocus())
        ruler_->setFocus();
}

} // namespace orrery
