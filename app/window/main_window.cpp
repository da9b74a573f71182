#include "app/window/main_window.h"

#include "app/window/status_widgets.h"
#include "viewer/action_buttons.h"
#include "viewer/commands/keymap.h"
#include "viewer/hierarchy/hierarchy_panel.h"
#include "viewer/inspector/inspector.h"
#include "viewer/timeline/timeline_panel.h"

#include <QCloseEvent>
#include <QComboBox>
#include <QDialog>
#include <QDockWidget>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QStatusBar>
#include <QToolBar>

namespace orrery {
namespace {

constexpr QSize roomForFrame(8, 40);

QStringList localFiles(const QMimeData& data) {
    QStringList paths;
    for (const QUrl& url : data.urls())
        if (url.isLocalFile())
            paths << url.toLocalFile();
    return paths;
}

void addMenuButton(QToolBar& bar, QMenu* menu, std::string_view iconName, const QString& text, const QString& tip) {
    QToolButton* button = iconButton(iconName, tip);
    button->setText(text);
    button->setToolButtonStyle(text.isEmpty() ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextBesideIcon);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(menu);
    bar.addWidget(button);
}

/// For an action whose text changes with every edit. As an action of the bar, it would lay out the window each time.
void addSteadyButton(QToolBar& bar, QAction& action) {
    QToolButton* button = actionButton(action);
    button->setIconSize(bar.iconSize());
    bar.addWidget(button);
    button->setFixedSize(button->sizeHint());
}

void askToStopJobs(QWidget& window, const std::function<void()>& stop) {
    auto* box = new QMessageBox(QMessageBox::Warning, "Unfinished Work",
                                "A render, an export or an import is still running. Closing the window stops it.",
                                QMessageBox::Cancel, &window);
    box->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(box->addButton("&Stop and Close", QMessageBox::DestructiveRole), &QPushButton::clicked, &window,
                     stop);
    box->setDefaultButton(QMessageBox::Cancel);
    box->open();
}

} // namespace

MainWindow::MainWindow(SimulationOptions options)
    : workspace_(std::move(options)), viewport_(new Viewport(workspace_)), notices_(new Notices(viewport_)),
      hierarchy_(new HierarchyPanel(workspace_)), inspector_(new Inspector(workspace_)),
      timeline_(new TimelinePanel(workspace_)),
      host_{.window = *this,
            .workspace = workspace_,
            .commands = commands_,
            .viewport = *viewport_,
            .notices = *notices_,
            .jobs = jobs_,
            .timeline = *timeline_,
            .inspector = *inspector_,
            .inspectorDock = newDock("Inspector", inspector_),
            .menus = WindowMenus(*menuBar()),
            .sceneFile = [this] { return SceneFile{files_.path(), files_.displayName()}; }} {
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    viewport_->addLayer(startPoses_);
    setCentralWidget(viewport_);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    addStatusBar();
    addMenusAndPanels();
    addToolBar();
    addContextMenus();
    followDocument();

    defaultLayout_ = saveState();
    const QSettings settings;
    if (!restoreGeometry(settings.value("window/geometry").toByteArray()))
        resize(QSize(1440, 860).boundedTo(screen()->availableSize() - roomForFrame));
    restoreState(settings.value("window/layout").toByteArray());
    viewport_->setTool(tools_.transform);
    viewport_->setFocus();
    commands_.refresh();
}

/// The panels refer to members, which would otherwise go first.
MainWindow::~MainWindow() {
    jobs_.abandonAll();
    document_.history().disconnect();
    hide();
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    qDeleteAll(findChildren<QDockWidget*>());
    qDeleteAll(findChildren<QToolBar*>());
    delete statusBar();
    while (!host_.owned.empty())
        host_.owned.pop_back();
}

MainWindow& MainWindow::openNew() {
    auto* window = new MainWindow;
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->show();
    return *window;
}

void MainWindow::addStatusBar() {
    auto* hint = new ElidedLabel("dim");
    connect(viewport_, &Viewport::toolChanged, hint, &ElidedLabel::setFullText);
    connect(&keymap(), &Keymap::changed, hint, [this, hint] {
        if (const ViewportTool* tool = viewport_->tool())
            hint->setFullText(tool->hint());
    });
    statusBar()->setSizeGripEnabled(false);
    statusBar()->setContentsMargins(6, 0, 6, 0);
    statusBar()->addWidget(hint, 1);
    statusBar()->addPermanentWidget(sceneSummary(workspace_));
}

void MainWindow::addToolBar() {
    auto* bar = new QToolBar("Tools");
    bar->setObjectName("Tools");
    bar->setMovable(false);
    bar->setIconSize({18, 18});
    QMainWindow::addToolBar(bar);
    const auto add = [&](std::initializer_list<const char*> ids) {
        for (const char* id : ids)
            bar->addAction(commands_.action(id));
    };
    addMenuButton(*bar, &host_.menus.add, "add", "Add", "Add a node");
    for (const char* id : {"edit.undo", "edit.redo"})
        addSteadyButton(*bar, *commands_.action(id));
    bar->addSeparator();
    add({"tool.select", "tool.move", "tool.rotate", "tool.scale"});
    bar->addSeparator();
    for (QAction* tool : host_.tools)
        bar->addAction(tool);
    add({"tool.measure"});
    if (!host_.tools.empty())
        qobject_cast<QToolButton*>(bar->widgetForAction(host_.tools.front()))
            ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar->addSeparator();
    add({"tool.local_axes", "tool.edit_collider", "tool.snap"});
    addMenuButton(*bar, snapMenu_, "drop_down", {}, "Snapping steps");

    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar->addWidget(gap);
    bar->addWidget(worldChooser(workspace_));
    bar->addSeparator();
    add({"view.shaded", "view.wireframe", "view.xray"});
    bar->addSeparator();
    add({"view.frame_selection"});
    addMenuButton(*bar, camerasMenu_, "camera", "Camera", "Look through a camera");
    addMenuButton(*bar, &host_.menus.overlays, "overlays", "Overlays", "What the viewport draws besides the scene");
}

void MainWindow::addContextMenus() {
    auto* menu = new QMenu(this);
    menu->setObjectName("context");
    menu->addMenu(&host_.menus.add);
    for (const auto& group : std::initializer_list<QStringList>{
             {"edit.rename", "edit.duplicate", "edit.cut", "edit.copy", "edit.paste", "edit.delete"},
             {"edit.group", "edit.wrap_in_physics_root", "physics.make_dynamic", "physics.make_static"},
             {"edit.unlink_here", "edit.delete_everywhere", "edit.make_unique"},
             {"edit.hide_or_show", "edit.lock_or_unlock", "edit.drop_to_surface", "view.frame_selection",
              "view.follow_selection"},
             {"analysis.why"}}) {
        menu->addSeparator();
        for (const QString& id : group)
            menu->addAction(commands_.action(id));
    }
    // The chosen action runs after the menu hides.
    connect(menu, &QMenu::aboutToHide, this, [this] { editor_.clickedPoint.reset(); }, Qt::QueuedConnection);
    HierarchyView& tree = hierarchy_->view();
    connect(&tree, &QWidget::customContextMenuRequested, this,
            [menu, &tree](const QPoint& at) { menu->popup(tree.viewport()->mapToGlobal(at)); });
    connect(viewport_, &Viewport::contextMenuRequested, this, [this, menu](const QPoint& at, const Vec2& pixel) {
        if (const Path clicked = tools_.select.pathAt(pixel); !workspace_.selection().contains(clicked))
            workspace_.selection().set({clicked});
        editor_.clickedPoint = viewport_->pointAt(pixel);
        menu->popup(at);
    });
}

void MainWindow::followDocument() {
    connect(&document_, &Document::refused, this, [this](const QString& reason) {
        notices_->post("edit", {.kind = Notice::Kind::Warning, .text = reason, .fades = true});
    });
    connect(&document_, &Document::stateChanged, this, [this] {
        notices_->withdraw("edit");
        showTitle();
    });
    connect(&document_, &Document::draftChanged, this, &MainWindow::showTitle);
    connect(&commands_, &Commands::aboutToRun, &document_, &Document::draftWanted);
    connect(&files_, &DocumentFiles::changed, this, &MainWindow::showTitle);
    connect(&files_, &DocumentFiles::imported, viewport_, &Viewport::frameSelection);
    connect(&jobs_, &BackgroundJobs::changed, &commands_, &Commands::refresh);
    connect(&workspace_, &Workspace::sceneChanged, &commands_, &Commands::refresh);
    connect(&workspace_.selection(), &Selection::changed, &commands_, &Commands::refresh);
    connect(&workspace_.playhead(), &Playhead::changed, &commands_, &Commands::refresh);
    showTitle();
}

void MainWindow::showTitle() {
    setWindowTitle(files_.displayName().replace("[*]", "[*][*]") + "[*] — Orrery");
    setWindowModified(document_.isModified());
    commands_.refresh();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (QWidget* typing = focusWidget())
        typing->clearFocus();
    const auto closeAgain = [this] {
        mayClose_ = true;
        QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
    };
    if (!std::exchange(mayClose_, false) && (document_.isModified() || files_.isBusy())) {
        event->ignore();
        return files_.confirmDiscard(closeAgain);
    }
    if (jobs_.isBusy()) {
        event->ignore();
        return askToStopJobs(*this, [this, closeAgain] {
            jobs_.abandonAll();
            closeAgain();
        });
    }
    QSettings settings;
    settings.setValue("window/geometry", saveGeometry());
    settings.setValue("window/layout", saveState());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!localFiles(*event->mimeData()).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    files_.dropped(localFiles(*event->mimeData()));
}

} // namespace orrery
