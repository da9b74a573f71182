#include "app/window/main_window.h"

#include "app/window/status_widgets.h"
#include "app/window/window_parts.h"
#include "editor/animation/curve_editor.h"
#include "editor/animation/dope_sheet.h"
#include "editor/panels/hierarchy_editing.h"
#include "editor/panels/inspector_editing.h"
#include "viewer/action_buttons.h"
#include "viewer/timeline/timeline_panel.h"

#include <QCloseEvent>
#include <QComboBox>
#include <QDialog>
#include <QDockWidget>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QStatusBar>
#include <QToolBar>
#include <QUndoView>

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

/// It takes no focus, so the script editor would not learn that it is being left.
class HistoryView final : public QUndoView {
public:
    explicit HistoryView(Document& document) : QUndoView(&document.history()), document_(document) {
        setEmptyLabel("Start");
        setFocusPolicy(Qt::NoFocus);
    }

protected:
    void mousePressEvent(QMouseEvent* event) override {
        document_.settle();
        QUndoView::mousePressEvent(event);
    }

private:
    Document& document_;
};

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
      timeline_(new TimelinePanel(workspace_)) {
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    viewport_->addLayer(startPoses_);
    enableEditing(*hierarchy_, document_);
    enableEditing(*inspector_, document_);
    addPanels();
    addMenus();
    addToolBar();
    addButtonsToPanels();
    addContextMenus();
    followDocument();

    defaultLayout_ = saveState();
    const QSettings settings;
    if (!restoreGeometry(settings.value("window/geometry").toByteArray()))
        resize(QSize(1440, 860).boundedTo(screen()->availableSize() - roomForFrame));
    restoreState(settings.value("window/layout").toByteArray());
    viewport_->setTool(transformTool_);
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
    while (!features_.empty())
        features_.pop_back();
}

MainWindow& MainWindow::openNew() {
    auto* window = new MainWindow;
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->show();
    return *window;
}

void MainWindow::addPanels() {
    setCentralWidget(viewport_);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);

    addDock(*this, "Hierarchy", hierarchy_, Qt::LeftDockWidgetArea);
    addDock(*this, "History", new HistoryView(document_), Qt::LeftDockWidgetArea).hide();
    addDock(*this, "Inspector", inspector_, Qt::RightDockWidgetArea);
    addDock(*this, "Timeline", timeline_, Qt::BottomDockWidgetArea);
    inspector_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Expanding);
    timeline_->addPage(new DopeSheet(document_, timeline_->axis(), keyEditing_), "Keys");
    timeline_->addPage(new CurveEditor(document_, timeline_->axis(), keyEditing_), "Curves");

    auto* hint = new ElidedLabel("dim");
    connect(viewport_, &Viewport::toolChanged, hint, &ElidedLabel::setFullText);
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
    const auto add = [&](std::initializer_list<const char*> names) {
        for (const char* name : names)
            bar->addAction(commands_.named(name));
    };
    addMenuButton(*bar, addMenu_, "add", "Add", "Add a node");
    for (const char* name : {"Undo", "Redo"})
        addSteadyButton(*bar, *commands_.named(name));
    bar->addSeparator();
    add({"Select", "Move", "Rotate", "Scale"});
    bar->addSeparator();
    for (QAction* tool : featureTools_)
        bar->addAction(tool);
    add({"Measure"});
    if (!featureTools_.empty())
        qobject_cast<QToolButton*>(bar->widgetForAction(featureTools_.front()))
            ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar->addSeparator();
    add({"Local Axes", "Edit Collider", "Snap"});
    addMenuButton(*bar, snapMenu_, "drop_down", {}, "Snapping steps");

    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar->addWidget(gap);
    bar->addWidget(worldChooser(workspace_));
    bar->addSeparator();
    add({"Shaded", "Wireframe", "X-Ray"});
    bar->addSeparator();
    add({"Frame Selection"});
    addMenuButton(*bar, camerasMenu_, "camera", "Camera", "Look through a camera");
    addMenuButton(*bar, overlaysMenu_, "overlays", "Overlays", "What the viewport draws besides the scene");
}

void MainWindow::addButtonsToPanels() {
    const auto named = [this](const char* name) { return commands_.named(name); };
    timeline_->addTransport({named("Go to Start"), named("Previous Frame"), named("Play or Pause"), named("Next Frame"),
                             named("Go to End"), nullptr, named("Loop")});
    timeline_->addTools(
        {named("Previous Key"), named("Insert Keys"), named("Next Key"), nullptr, named("Auto-Key"), nullptr});

    using enum Inspector::Subject;
    inspector_->addSectionAction(Nodes, "Look", named("New Material"));
    inspector_->addSectionAction(Nodes, "Body", named("Remove Body"));
    inspector_->addSectionAction(Nodes, "Collider", named("Edit Collider"));
    inspector_->addSectionAction(Nodes, "Collider", named("Refit Collider"));
    inspector_->addSectionAction(Material, "Material", named("Delete Material"));
}

void MainWindow::addContextMenus() {
    auto* menu = new QMenu(this);
    menu->setObjectName("context");
    menu->addMenu(addMenu_);
    for (const auto& group :
         std::initializer_list<QStringList>{{"Rename", "Duplicate", "Cut", "Copy", "Paste", "Delete"},
                                            {"Group", "Wrap in Physics Root", "Make Dynamic", "Make Static"},
                                            {"Unlink Here", "Delete Everywhere", "Make Unique"},
                                            {"Hide or Show", "Lock or Unlock", "Drop to Surface", "Frame Selection"}}) {
        menu->addSeparator();
        for (const QString& name : group)
            menu->addAction(commands_.named(name));
    }
    // The chosen action runs after the menu hides.
    connect(menu, &QMenu::aboutToHide, this, [this] { editor_.clickedPoint.reset(); }, Qt::QueuedConnection);
    HierarchyView& tree = hierarchy_->view();
    connect(&tree, &QWidget::customContextMenuRequested, this,
            [menu, &tree](const QPoint& at) { menu->popup(tree.viewport()->mapToGlobal(at)); });
    connect(viewport_, &Viewport::contextMenuRequested, this, [this, menu](const QPoint& at, const Vec2& pixel) {
        if (const Path clicked = selectTool_.pathAt(pixel); !workspace_.selection().contains(clicked))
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
