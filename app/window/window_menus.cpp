#include "app/window/features.h"
#include "app/window/main_window.h"
#include "editor/files/file_menu.h"
#include "editor/menus/editor_menus.h"
#include "editor/panels/feature.h"
#include "viewer/commands/command_palette.h"
#include "viewer/commands/keymap.h"
#include "viewer/commands/shortcuts_dialog.h"
#include "viewer/commands/shortcuts_sheet.h"
#include "viewer/inspector/inspector.h"

#include <QApplication>
#include <QMenuBar>
#include <QMessageBox>

namespace orrery {

void MainWindow::addMenusAndPanels() {
    const WindowMenus& menus = host_.menus;
    fillFileMenu(menus.file, editor_, files_);
    addWindowCommands(menus.file);
    fillEditMenu(menus.edit, editor_);
    fillAddMenu(menus.add, editor_);
    fillToolsMenu(menus.tools, editor_, tools_);
    camerasMenu_ = &fillViewMenu(menus.view, menus.overlays, editor_);
    fillPhysicsMenu(menus.physics, editor_);
    addBasicPanels(host_, editor_, *hierarchy_);
    scriptWatch_ = &addFeatures(host_, editor_, files_);

    menus.edit.addSeparator();
    commands_.add(menus.edit, {.id = "edit.keyboard_shortcuts", .text = "Ke&yboard Shortcuts…"},
                  [this] { (new ShortcutsDialog(entriesOf(*menuBar()), this))->open(); });
    menus.add.addSeparator();
    menus.add.addAction(commands_.action("file.import_model"));
    snapMenu_ = &addToolOptions(menus.tools, editor_, tools_);
    for (const char* id : {"tool.edit_collider", "physics.refit_collider"})
        inspector_->addSectionAction(Inspector::Subject::Nodes, "Collider", commands_.action(id));
    fillWindowMenu(*menuBar()->addMenu("&Window"));
    fillHelpMenu(*menuBar()->addMenu("&Help"));

    for (const QAction* menu : menuBar()->actions())
        keymap().reserve(QKeySequence::mnemonic(menu->text()), "opens the " + menu->iconText() + " menu");
    keymap().load();
}

void MainWindow::addWindowCommands(QMenu& menu) {
    commands_.addAfter("file.new_scene", {.id = "file.new_window", .text = "New &Window", .keys = "Ctrl+Shift+N"},
                       [] { openNew(); });
    menu.addSeparator();
    commands_.add(menu, {.id = "file.close_window", .text = "&Close Window", .keys = "Ctrl+W"}, [this] { close(); });
    commands_.add(menu, {.id = "file.quit", .text = "&Quit", .keys = "Ctrl+Q"}, [] {
        for (QWidget* window : QApplication::topLevelWidgets())
            if (qobject_cast<MainWindow*>(window))
                window->close();
    });
}

void MainWindow::fillWindowMenu(QMenu& menu) {
    commands_.add(menu, {.id = "window.command_palette", .text = "Command &Palette…", .keys = "Ctrl+K; Ctrl+Shift+P"},
                  [this] { (new CommandPalette(entriesOf(*menuBar()), this))->popUp(); });
    menu.addSeparator();
    for (QAction* toggle : host_.panelToggles)
        menu.addAction(toggle);
    menu.addSeparator();
    commands_.add(menu, {.id = "window.reset_layout", .text = "&Reset Layout"},
                  [this] { restoreState(defaultLayout_); });
}

void MainWindow::fillHelpMenu(QMenu& menu) {
    commands_.add(menu, {.id = "help.shortcuts", .text = "&Shortcuts", .keys = "F1"},
                  [this] { showShortcutsSheet(entriesOf(*menuBar()), this); });
    commands_.add(menu, {.id = "help.about", .text = "&About Orrery"}, [this] {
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
