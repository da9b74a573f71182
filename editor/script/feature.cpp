#include "editor/script/feature.h"

#include "editor/files/document_files.h"
#include "editor/files/recent_files.h"
#include "editor/script/console_page.h"
#include "editor/script/followed_scripts.h"
#include "editor/script/script_edits.h"
#include "editor/script/script_panel.h"
#include "editor/script/script_watch.h"
#include "engine/scene/attributes/script.h"
#include "engine/scene/edits.h"
#include "viewer/icons.h"
#include "viewer/inspector/inspector.h"
#include "viewer/timeline/timeline_panel.h"
#include "viewer/widgets.h"

#include <QDockWidget>
#include <QDropEvent>
#include <QFileDialog>
#include <QMainWindow>
#include <QMenuBar>
#include <QMimeData>
#include <QStatusBar>

namespace orrery {
namespace {

/// Sees the window's events before it does.
class WindowFilter : public QObject {
public:
    WindowFilter(ScriptRunner& runner, ScriptWatch& watch) : runner_(runner), watch_(watch) {}

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Close) {
            runner_.cancel();
        } else if (event->type() == QEvent::Drop) {
            const QList<QUrl> files = static_cast<QDropEvent*>(event)->mimeData()->urls();
            if (files.size() == 1 && isScriptFile(files.front().toLocalFile())) {
                watch_.offer(files.front().toLocalFile());
                return true;
            }
        }
        return false;
    }

private:
    ScriptRunner& runner_;
    ScriptWatch& watch_;
};

QString folderOf(const DocumentFiles& files) {
    return files.path().isEmpty() ? QString() : QFileInfo(files.path()).path();
}

void chooseScript(QWidget& window, const DocumentFiles& files, const QString& title,
                  const std::function<void(const QString&)>& use) {
    const QString folder = folderOf(files);
    auto* dialog = new QFileDialog(&window, title, folder.isEmpty() ? recent::folder() : folder, "Lua scripts (*.lua)");
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QFileDialog::fileSelected, &window, use);
    dialog->open();
}

/// Code needs more room than the panels with which the dock shares its place, so it borrows some while it is in front.
void widenWhileShown(QMainWindow& window, QDockWidget& dock, QDockWidget& neighbour) {
    const auto adjust = [&, usual = std::optional<int>()](bool isShown) mutable {
        const int wanted = dock.widget()->sizeHint().width();
        if (isShown && !dock.isFloating() && dock.width() < wanted) {
            usual = dock.width();
            window.resizeDocks({&dock}, {wanted}, Qt::Horizontal);
        } else if (const auto width = isShown ? std::nullopt : std::exchange(usual, std::nullopt)) {
            window.resizeDocks({&neighbour}, {*width}, Qt::Horizontal);
        }
    };
    QObject::connect(&dock, &QDockWidget::visibilityChanged, &neighbour, adjust, Qt::QueuedConnection);
}

void addNodeScripts(FeatureHost& host, Editor& editor, DocumentFiles& files, QMenu& menu) {
    QMainWindow& window = host.window;
    Document& document = editor.document;
    Workspace& workspace = editor.workspace();
    auto& followed = host.own<FollowedScripts>(document, editor.notices, files.grants());
    QObject::connect(&files, &DocumentFiles::changed, &followed, [&] { followed.setFolder(files.home()); });

    const auto hasScript = [&] { return editor.current() && editor.current()->hasScript(); };
    const auto isFollowing = [&] { return editor.current() && editor.current()->attributes.isSet(attr::scriptFile); };
    const auto edit = [&] { emit workspace.scriptRequested(editor.selection().back(), 0); };
    QAction* add =
        editor.commands.add(menu,
                            {.id = "script.add",
                             .text = "&Add Script",
                             .icon = "script",
                             .tip = "Lua that runs inside the simulation of the selected node",
                             .isEnabled = [&, hasScript] { return editor.current() && !hasScript(); }},
                            [&, edit] {
                                if (document.apply("Add Script", addScripts(editor.scene(), document.selectedNodes())))
                                    edit();
                            });
    editor.commands.add(menu, {.id = "script.edit", .text = "&Edit Script", .keys = "F4", .isEnabled = hasScript},
                        edit);
    QAction* remove = editor.commands.add(
        menu, {.id = "script.remove", .text = "&Remove Script", .buttonText = "Remove", .isEnabled = hasScript},
        [&] { document.apply("Remove Script", removeScripts(editor.scene(), document.selectedNodes())); });
    QAction* follow = editor.commands.add(
        menu,
        {.id = "script.follow_file",
         .text = "&Follow a File…",
         .tip = "Take the script from a .lua file, now and whenever that is saved",
         .isEnabled = [&, isFollowing] { return editor.current() && !isFollowing(); }},
        [&] {
            chooseScript(window, files, "Follow a File",
                         [&, node = editor.current()->id](const QString& path) { followed.follow(node, path); });
        });
    QAction* stopFollowing =
        editor.commands.add(menu,
                            {.id = "script.stop_following",
                             .text = "Stop F&ollowing",
                             .tip = "Keep the script as it is, and edit it here",
                             .isEnabled = isFollowing},
                            [&] {
                                document.apply("Stop Following", setAttribute(editor.scene(), editor.current()->id,
                                                                              attr::scriptFile, std::string()));
                            });
    host.inspector.addSectionAction(Inspector::Subject::Nodes, attr::scriptSource.section, remove);

    auto* panel = new ScriptPanel(document, editor.notices, {add, follow, stopFollowing});
    QDockWidget& dock = host.addBesideInspector("panel.script", "Script", panel);
    widenWhileShown(window, dock, host.inspectorDock);
    QObject::connect(&workspace, &Workspace::scriptRequested, panel, [&, panel](const Path& node, int line) {
        if (node.empty() || !editor.scene().contains(node))
            return;
        if (node != editor.workspace().selection().current())
            editor.workspace().selection().set({node});
        bringForward(dock);
        panel->edit(line);
    });
}

void addConsole(FeatureHost& host, Editor& editor, DocumentFiles& files, QMenu& menu, ScriptRunner& runner) {
    auto* console = new ConsolePage(runner);
    host.timeline.addPage(console, "Console");
    editor.commands.add(menu,
                        {.id = "script.show_console",
                         .text = "Show &Console",
                         .keys = "F12",
                         .icon = "command_line",
                         .tip = "Build and query the scene in Lua"},
                        [&timeline = host.timeline, console] {
                            timeline.showPage(*console);
                            console->setFocus();
                        });
    QObject::connect(&files, &DocumentFiles::changed, console,
                     [&files, console] { console->setFolder(folderOf(files)); });
}

void addScriptFiles(FeatureHost& host, Editor& editor, DocumentFiles& files, QMenu& menu, ScriptWatch& watch) {
    QMainWindow& window = host.window;
    editor.commands.add(
        menu, {.id = "script.run_file", .text = "Run Script Fi&le…", .tip = "On this scene, as one undo step"},
        [&] { chooseScript(window, files, "Run Script File", [&](const QString& path) { watch.runOnce(path); }); });
    editor.commands.add(
        menu,
        {.id = "script.watch_file",
         .text = "&Watch Script File…",
         .tip = "Run it now and whenever it is saved, each time on this scene"},
        [&] { chooseScript(window, files, "Watch Script File", [&](const QString& path) { watch.start(path); }); });
    QAction* stop = editor.commands.add(
        menu,
        {.id = "script.stop_watching", .text = "&Stop Watching", .isEnabled = [&] { return !watch.path().isEmpty(); }},
        [&] { watch.stop(); });

    QToolButton* sign = linkButton({}, "It runs again whenever it is saved. Click to stop watching.");
    sign->setObjectName("watching");
    sign->setIcon(icon("script"));
    sign->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    window.statusBar()->insertPermanentWidget(1, sign);
    sign->hide();
    QObject::connect(sign, &QToolButton::clicked, stop, &QAction::trigger);
    QObject::connect(&watch, &ScriptWatch::changed, sign, [&, sign] {
        sign->setText("Watching " + QFileInfo(watch.path()).fileName().replace('&', "&&"));
        sign->setVisible(!watch.path().isEmpty());
        editor.commands.refresh();
    });
    QObject::connect(&watch, &ScriptWatch::built, &editor.viewport, &Viewport::frameAll);
}

} // namespace

ScriptWatch& addScripting(FeatureHost& host, Editor& editor, DocumentFiles& files) {
    QMainWindow& window = host.window;
    auto& runner = host.own<ScriptRunner>(editor.document, editor.notices, files.grants());
    auto& watch = host.own<ScriptWatch>(editor.document, runner, editor.notices);

    QMenu& menu = *window.menuBar()->addMenu("&Script");
    addNodeScripts(host, editor, files, menu);
    menu.addSeparator();
    addConsole(host, editor, files, menu, runner);
    addScriptFiles(host, editor, files, menu, watch);
    editor.commands.add(menu,
                        {.id = "script.cancel",
                         .text = "Ca&ncel Script",
                         .tip = "Stop the running script and take back its edits",
                         .isEnabled = [&] { return runner.isRunning(); }},
                        [&] { runner.cancel(); });

    window.installEventFilter(&host.own<WindowFilter>(runner, watch));
    return watch;
}

} // namespace orrery
