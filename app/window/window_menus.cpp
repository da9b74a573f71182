#include "app/window/command_palette.h"
#include "app/window/main_window.h"
#include "app/window/shortcuts_sheet.h"
#include "app/window/window_parts.h"
#include "engine/core/text.h"
#include "engine/scene/hierarchy/paths.h"
#include "viewer/hierarchy/hierarchy_panel.h"
#include "viewer/inspector/inspector.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"

#include <QApplication>
#include <QDockWidget>
#include <QFileInfo>
#include <QMenuBar>
#include <QMessageBox>
#include <QSettings>

namespace orrery {
namespace {

QString menuText(QString text) {
    return text.replace('&', "&&");
}

QDockWidget& dockOf(const QWidget& panel) {
    return *qobject_cast<QDockWidget*>(panel.parentWidget());
}

void addShadings(QMenu& menu, Commands& commands, Viewport& viewport) {
    static constexpr const char* setting = "view/shading";
    const auto add = [&](const Command& command, Shading shading) {
        commands.addToggle(
            menu, command, [&viewport, shading] { return viewport.shading() == shading; },
            [&viewport, shading, name = toQt(command.icon)](bool on) {
                QSettings().setValue(setting, on ? name : QString());
                viewport.setShading(on ? shading : Shading::Shaded);
            });
        if (QSettings().value(setting) == toQt(command.icon))
            viewport.setShading(shading);
    };
    add({.text = "&Shaded", .keys = "Z", .icon = "shaded", .tip = "With materials and lights"}, Shading::Shaded);
    add({.text = "&Wireframe", .keys = "Shift+Z", .icon = "wireframe", .tip = "Edges alone"}, Shading::Wireframe);
    add({.text = "&X-Ray", .keys = "Alt+Z", .icon = "xray", .tip = "See through everything"}, Shading::XRay);
}

} // namespace

void MainWindow::addMenus() {
    fillFileMenu(*menuBar()->addMenu("&File"));
    QMenu& edit = *menuBar()->addMenu("&Edit");
    fillEditMenu(edit, editor_);
    commands_.add(edit, {.text = "&Find", .keys = "Ctrl+F", .icon = "search"}, [this] {
        bringForward(dockOf(*hierarchy_));
        hierarchy_->startSearch();
    });
    QAction* rename =
        commands_.add(edit, {.text = "Rename", .keys = "F2", .isEnabled = editor_.hasSelection()}, [this] {
            bringForward(dockOf(*hierarchy_));
            hierarchy_->view().renameCurrent();
        });
    edit.insertAction(commands_.named("Duplicate"), rename);
    addMenu_ = menuBar()->addMenu("&Add");
    fillAddMenu(*addMenu_, editor_);
    QMenu& tools = *menuBar()->addMenu("&Tools");
    fillToolsMenu(tools);
    QMenu& view = *menuBar()->addMenu("&View");
    fillViewMenu(view);
    fillAnimationMenu(*menuBar()->addMenu("A&nimation"), editor_);
    QMenu& physics = *menuBar()->addMenu("&Physics");
    fillPhysicsMenu(physics, editor_);

    WindowParts parts{.window = *this,
                      .editor = editor_,
                      .files = files_,
                      .jobs = jobs_,
                      .timeline = *timeline_,
                      .inspector = *inspector_,
                      .inspectorDock = dockOf(*inspector_),
                      .addMenu = *addMenu_,
                      .toolsMenu = tools,
                      .viewMenu = view,
                      .overlaysMenu = *overlaysMenu_,
                      .physicsMenu = physics,
                      .owned = features_};
    for (const auto add : {addOverlays, addProbes, addPhysicsAuthoring, addTerrain, addFlatWorlds, addAnalysis,
                           addScriptLog, addEndpoints, addFilm, addModelExport, addScripting, addModels})
        add(parts);
    featureTools_ = parts.toolButtons;

    addMenu_->addSeparator();
    addMenu_->addAction(commands_.named("Import Model"));
    addToolOptions(tools);
    fillWindowMenu(*menuBar()->addMenu("&Window"));
    fillHelpMenu(*menuBar()->addMenu("&Help"));
}

void MainWindow::fillFileMenu(QMenu& menu) {
    commands_.add(menu, {.text = "&New Scene", .keys = "Ctrl+N"}, [this] { files_.newScene(); });
    commands_.add(menu, {.text = "New &Window", .keys = "Ctrl+Shift+N"}, [] { openNew(); });
    commands_.add(menu, {.text = "&Open…", .keys = "Ctrl+O"}, [this] { files_.chooseAndOpen(); });
    QMenu* recent = menu.addMenu("Open &Recent");
    connect(&menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : DocumentFiles::recentFiles())
            recent->addAction(menuText(path), this, [this, path] { files_.open(path); });
        recent->setEnabled(!recent->isEmpty());
    });
    QMenu& examples = *menu.addMenu("&Examples");
    for (const QString& path : DocumentFiles::examples()) {
        const QString name = QFileInfo(path).baseName().replace('_', ' ');
        commands_.add(examples, {.text = name.left(1).toUpper() + name.mid(1)}, [this, path] { files_.open(path); });
    }
    commands_.add(menu, {.text = "&Import Model…", .keys = "Ctrl+I", .icon = "mesh"},
                  [this] { files_.chooseAndImport(); });
    menu.addSeparator();
    commands_.add(menu, {.text = "&Save", .keys = "Ctrl+S"}, [this] { files_.save(); });
    commands_.add(menu, {.text = "Save &As…", .keys = "Ctrl+Shift+S"}, [this] { files_.saveAs(); });
    commands_.add(
        menu, {.text = "Re&vert", .isEnabled = [this] { return !files_.path().isEmpty() && document_.isModified(); }},
        [this] { files_.revert(); });
    menu.addSeparator();
    commands_.add(menu, {.text = "&Close Window", .keys = "Ctrl+W"}, [this] { close(); });
    commands_.add(menu, {.text = "&Quit", .keys = "Ctrl+Q"}, [] {
        for (QWidget* window : QApplication::topLevelWidgets())
            if (qobject_cast<MainWindow*>(window))
                window->close();
    });
}

void MainWindow::fillToolsMenu(QMenu& menu) {
    TransformTool::Options& options = transformTool_.options();
    const auto addTool = [&](const Command& command, ViewportTool& tool, std::optional<GizmoMode> mode = {}) {
        commands_.addToggle(
            menu, command,
            [this, &tool, &options, mode] { return viewport_->tool() == &tool && (!mode || mode == options.mode); },
            [this, &tool, &options, mode](bool) {
                options.mode = mode.value_or(options.mode);
                viewport_->setTool(tool);
            });
    };
    addTool({.text = "&Select", .keys = "Q", .icon = "select"}, selectTool_);
    addTool({.text = "&Move", .keys = "W", .icon = "move"}, transformTool_, GizmoMode::Move);
    addTool({.text = "&Rotate", .keys = "E", .icon = "rotate"}, transformTool_, GizmoMode::Rotate);
    addTool({.text = "S&cale", .keys = "R", .icon = "scale"}, transformTool_, GizmoMode::Scale);
    addTool({.text = "M&easure", .keys = "M", .icon = "measure"}, measureTool_);
}

void MainWindow::addToolOptions(QMenu& menu) {
    TransformTool::Options& options = transformTool_.options();
    menu.addSeparator();
    const auto setOption = [this](bool& option, bool on) {
        option = on;
        viewport_->redraw();
    };
    commands_.addToggle(
        menu,
        {.text = "&Local Axes",
         .keys = "X",
         .icon = "local",
         .tip = "Move and rotate along the node's axes, not the scene's"},
        [&] { return options.local; }, [&options, setOption](bool on) { setOption(options.local, on); });
    const auto isBody = [this] { return editor_.current() && editor_.current()->hasBody(); };
    const auto editCollider = [this, &options](bool on) {
        options.editsCollider = on;
        viewport_->setTool(transformTool_);
    };
    commands_.addToggle(
        menu,
        {.text = "Edit Collider",
         .keys = "C",
         .icon = "collider",
         .tip = "The gizmos change the selected body's collider",
         .buttonText = "Handles",
         .isEnabled = isBody},
        [&] { return options.editsCollider; }, editCollider);
    connect(commands_.named("Edit Collider"), &QAction::enabledChanged, this, [&options, editCollider](bool enabled) {
        if (!enabled && options.editsCollider)
            editCollider(false);
    });
    commands_.addToggle(
        menu, {.text = "S&nap", .keys = "Shift+S", .icon = "snap", .tip = "Holding Ctrl does the opposite"},
        [&] { return options.snaps; }, [&](bool on) { options.snaps = on; });

    snapMenu_ = menu.addMenu("Snapping Steps");
    const auto addSteps = [&](double& chosen, std::initializer_list<double> steps, const QString& unit) {
        snapMenu_->addSeparator();
        for (const double step : steps)
            commands_.addToggle(
                *snapMenu_, {.text = toQt(formatNumber(step)) + unit}, [&chosen, step] { return chosen == step; },
                [&chosen, step](bool) { chosen = step; });
    };
    addSteps(options.steps.metres, {0.01, 0.1, 0.25, 0.5, 1, 10}, " m");
    addSteps(options.steps.degrees, {1, 5, 15, 45, 90}, "°");
}

void MainWindow::fillViewMenu(QMenu& menu) {
    Navigator& navigator = viewport_->navigator();
    commands_.add(menu, {.text = "&Frame Selection", .keys = "F", .icon = "frame"},
                  [this] { viewport_->frameSelection(); });
    commands_.add(menu, {.text = "Frame &All", .keys = "Shift+F"}, [this] { viewport_->frameAll(); });
    menu.addSeparator();
    for (const auto& [name, keys, direction] : {std::tuple("Front", "1", Vec3(0, 0, 1)),
                                                {"Back", "Ctrl+1", {0, 0, -1}},
                                                {"Right", "3", {1, 0, 0}},
                                                {"Left", "Ctrl+3", {-1, 0, 0}},
                                                {"Top", "7", {0, 1, 0}},
                                                {"Bottom", "Ctrl+7", {0, -1, 0}}})
        commands_.add(menu, {.text = name, .keys = keys}, [&navigator, side = direction] { navigator.lookFrom(side); });
    commands_.addToggle(
        menu, {.text = "&Orthographic", .keys = "5"}, [&] { return navigator.isOrthographic(); },
        [&](bool on) { navigator.setOrthographic(on); });
    connect(&menu, &QMenu::aboutToShow, &commands_, &Commands::refresh);
    menu.addSeparator();

    addShadings(menu, commands_, *viewport_);
    menu.addSeparator();

    camerasMenu_ = menu.addMenu("&Camera");
    const auto cameras = [this] { return workspace_.playback()->timeline->cameras(); };
    commands_.addToggle(
        *camerasMenu_,
        {.text = "Look through Camera",
         .keys = "0",
         .tip = "The selected camera, or the first",
         .isEnabled = [cameras] { return !cameras().empty(); }},
        [&] { return !navigator.camera().empty(); },
        [this, &navigator, cameras](bool on) {
            const bool isSelected = editor_.current() && editor_.current()->type == NodeType::Camera;
            const Path camera =
                isSelected ? document_.selection().back() : workspace_.occurrences().pathOf(cameras().front());
            navigator.lookThrough(on ? camera : Path());
        });
    commands_.add(
        *camerasMenu_,
        {.text = "Set Camera from View", .keys = "Ctrl+0", .tip = "Move the selected camera here, or add one"},
        [this] { setCameraFromView(editor_); });
    camerasMenu_->addSeparator();
    const qsizetype fixedEntries = camerasMenu_->actions().size();
    connect(camerasMenu_, &QMenu::aboutToShow, this, [this, &navigator, cameras, fixedEntries] {
        constexpr std::size_t longestList = 30;
        commands_.refresh();
        qDeleteAll(camerasMenu_->actions().mid(fixedEntries));
        for (const std::size_t camera : cameras().first(std::min(cameras().size(), longestList))) {
            const Path path = workspace_.occurrences().pathOf(camera);
            camerasMenu_->addAction(menuText(toQt(formatPath(workspace_.scene(), path))), this,
                                    [this, &navigator, path] {
                                        if (workspace_.scene().contains(path))
                                            navigator.lookThrough(path);
                                    });
        }
    });
    overlaysMenu_ = menu.addMenu("O&verlays");
    menu.addSeparator();
    commands_.addToggle(
        menu, {.text = "&Light Theme"}, [] { return !theme().isDark; },
        [](bool light) {
            QSettings().setValue("window/light", light);
            applyTheme(!light);
        });
}

void MainWindow::fillWindowMenu(QMenu& menu) {
    commands_.add(menu, {.text = "Command &Palette…", .keys = "Ctrl+K; Ctrl+Shift+P"},
                  [this] { (new CommandPalette(entriesOf(*menuBar()), this))->popUp(); });
    menu.addSeparator();
    for (const QDockWidget* dock : findChildren<QDockWidget*>())
        menu.addAction(dock->toggleViewAction());
    menu.addSeparator();
    commands_.add(menu, {.text = "&Reset Layout"}, [this] { restoreState(defaultLayout_); });
}

void MainWindow::fillHelpMenu(QMenu& menu) {
    commands_.add(menu, {.text = "&Shortcuts", .keys = "F1"},
                  [this] { showShortcutsSheet(entriesOf(*menuBar()), this); });
    commands_.add(menu, {.text = "&About Orrery"}, [this] {
        auto* box =
            new QMessageBox(QMessageBox::NoIcon, "About Orrery",
                            "<b>Orrery " + QApplication::applicationVersion() +
                                "</b><p>A scene editor in which physics scrubs like keyframes.</p><p>Built on Qt, "
                                "Bullet, Box2D and Assimp.</p>",
                            QMessageBox::Ok, this);
        box->setIconPixmap(windowIcon().pixmap(64));
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->open();
    });
}

} // namespace orrery
