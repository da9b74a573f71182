#include "editor/files/file_menu.h"

#include "editor/files/document_files.h"

#include <QFileInfo>

namespace orrery {

void fillFileMenu(QMenu& menu, Editor& editor, DocumentFiles& files) {
    Commands& commands = editor.commands;
    commands.add(menu, {.id = "file.new_scene", .text = "&New Scene", .keys = "Ctrl+N"}, [&] { files.newScene(); });
    commands.add(menu, {.id = "file.open", .text = "&Open…", .keys = "Ctrl+O"}, [&] { files.chooseAndOpen(); });
    QMenu* recent = menu.addMenu("Open &Recent");
    QObject::connect(&menu, &QMenu::aboutToShow, &files, [&files, recent] {
        recent->clear();
        for (const QString& path : DocumentFiles::recentFiles())
            recent->addAction(QString(path).replace('&', "&&"), &files, [&files, path] { files.open(path); });
        recent->setEnabled(!recent->isEmpty());
    });
    QMenu& examples = *menu.addMenu("&Examples");
    for (const QString& path : DocumentFiles::examples()) {
        const QString stem = QFileInfo(path).baseName();
        const QString name = QString(stem).replace('_', ' ');
        commands.add(examples, {.id = "example." + stem, .text = name.left(1).toUpper() + name.mid(1)},
                     [&files, path] { files.open(path); });
    }
    commands.add(menu, {.id = "file.import_model", .text = "&Import Model…", .keys = "Ctrl+I", .icon = "mesh"},
                 [&] { files.chooseAndImport(); });
    menu.addSeparator();
    commands.add(menu, {.id = "file.save", .text = "&Save", .keys = "Ctrl+S"}, [&] { files.save(); });
    commands.add(menu, {.id = "file.save_as", .text = "Save &As…", .keys = "Ctrl+Shift+S"}, [&] { files.saveAs(); });
    commands.add(menu,
                 {.id = "file.revert",
                  .text = "Re&vert",
                  .isEnabled = [&] { return !files.path().isEmpty() && editor.document.isModified(); }},
                 [&] { files.revert(); });
}

} // namespace orrery
