#include "editor/menus/editor_menus.h"
#include "editor/panels/hierarchy_editing.h"
#include "engine/authoring/create.h"
#include "engine/authoring/material_edits.h"
#include "engine/authoring/structure.h"
#include "engine/io/files/files.h"
#include "engine/io/scene_format.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/hierarchy/paths.h"
#include "viewer/qt_text.h"

#include <QClipboard>
#include <QGuiApplication>

namespace orrery {
namespace {

using PathsEdit = Result<Edited> (*)(const Scene&, std::span<const Path>);

template <auto Edit>
Result<Edited> withOwnJoints(const Scene& scene, std::span<const Path> paths) {
    return Edit(scene, paths, OwnJoints::Follow);
}

/// As the text of a scene file, which any window, or a text editor, can take.
bool copy(Editor& editor) {
    const auto copied = extractScene(editor.scene(), editor.selection());
    if (!copied)
        return editor.document.apply("Copy", copied);
    QGuiApplication::clipboard()->setText(toQt(writeScene(*copied)));
    return true;
}

/// Beside the selection.
void paste(Editor& editor) {
    const Path parent = editor.selection().empty() ? Path() : parentPath(editor.selection().back());
    const QByteArray text = QGuiApplication::clipboard()->text().toUtf8();
    const auto copied =
        text.contains("\"orrery\"") ? readScene(viewOf(text)) : fail("the clipboard holds no nodes: copy some first");
    editor.document.apply("Paste", copied.and_then([&](const LoadedScene& loaded) {
        return insertScene(editor.scene(), loaded.scene, parent);
    }));
}

void selectAll(Editor& editor) {
    std::vector<Path> roots;
    for (const NodeId root : editor.scene().roots())
        if (Path row = hierarchy::rowFor(editor.scene(), {root}, editor.workspace().components()); !row.empty())
            roots.push_back(std::move(row));
    editor.workspace().selection().set(std::move(roots));
}

void addHistory(QMenu& menu, Editor& editor) {
    QUndoStack& history = editor.document.history();
    QAction* undo = editor.commands.add(menu,
                                        {.id = "edit.undo",
                                         .text = "&Undo",
                                         .keys = "Ctrl+Z",
                                         .icon = "undo",
                                         .isEnabled = [&] { return history.canUndo() && !editor.document.isHeld(); }},
                                        [&] { history.undo(); });
    QAction* redo = editor.commands.add(menu,
                                        {.id = "edit.redo",
                                         .text = "&Redo",
                                         .keys = "Ctrl+Shift+Z; Ctrl+Y",
                                         .icon = "redo",
                                         .isEnabled = [&] { return history.canRedo() && !editor.document.isHeld(); }},
                                        [&] { history.redo(); });
    QObject::connect(&history, &QUndoStack::undoTextChanged, undo,
                     [undo](QString step) { undo->setText(("&Undo " + step.replace('&', "&&")).trimmed()); });
    QObject::connect(&history, &QUndoStack::redoTextChanged, redo,
                     [redo](QString step) { redo->setText(("&Redo " + step.replace('&', "&&")).trimmed()); });
    QObject::connect(&history, &QUndoStack::indexChanged, &editor.commands, &Commands::refresh);
}

Result<Scene> withoutSelectedMaterials(const Editor& editor) {
    Result<Scene> scene = editor.scene();
    for (const MaterialId material : materialsOf(editor.scene(), editor.selection()))
        if (scene)
            scene = removeMaterial(*scene, material);
    return scene;
}

void addMaterials(QMenu& menu, Editor& editor) {
    const auto hasMaterial = [&](const Path& path) {
        return editor.scene().node(path.back()).attributes.isSet(attr::material);
    };
    editor.commands.add(
        menu,
        {.id = "edit.new_material",
         .text = "New Material",
         .tip = "Give the selected mobs and terrain a new shared material",
         .buttonText = "New material",
         .isEnabled = [&] { return editor.current() && attr::material.owners.contains(editor.current()->owner()); }},
        [&] {
            editor.document.apply("New Material", addMaterial(editor.scene(), editor.document.selectedNodes())
                                                      .map([](const MaterialAdded& added) { return added.scene; }));
        });
    editor.commands.add(
        menu,
        {.id = "edit.delete_material",
         .text = "Delete Material",
         .tip = "From every mob that uses it",
         .buttonText = "Delete",
         .isEnabled = [&editor, hasMaterial] { return std::ranges::any_of(editor.selection(), hasMaterial); }},
        [&] { editor.document.apply("Delete Material", withoutSelectedMaterials(editor)); });
}

} // namespace

void fillEditMenu(QMenu& menu, Editor& editor) {
    Commands& commands = editor.commands;
    const auto addEdit = [&](Command command, PathsEdit edit) {
        const QString label = QString(command.text).remove('&');
        if (!command.isEnabled)
            command.isEnabled = editor.hasSelection();
        commands.add(menu, command, [&editor, edit, label] {
            editor.document.apply(label, edit(editor.scene(), editor.selection()));
        });
    };
    const auto isShared = [&] { return editor.current() && editor.scene().isShared(editor.current()->id); };

    addHistory(menu, editor);
    menu.addSeparator();
    commands.add(menu, {.id = "edit.cut", .text = "Cu&t", .keys = "Ctrl+X", .isEnabled = editor.hasSelection()}, [&] {
        if (copy(editor))
            editor.document.apply("Cut", unlinkHere(editor.scene(), editor.selection()));
    });
    commands.add(menu, {.id = "edit.copy", .text = "&Copy", .keys = "Ctrl+C", .isEnabled = editor.hasSelection()},
                 [&] { copy(editor); });
    commands.add(menu, {.id = "edit.paste", .text = "&Paste", .keys = "Ctrl+V"}, [&] { paste(editor); });
    addEdit({.id = "edit.duplicate", .text = "&Duplicate", .keys = "Ctrl+D"}, withOwnJoints<duplicate>);
    addEdit({.id = "edit.delete",
             .text = "De&lete",
             .keys = "Delete",
             .tip = "A shared node stays under its other parents"},
            withOwnJoints<unlinkHere>);
    menu.addSeparator();
    addEdit({.id = "edit.group", .text = "&Group", .keys = "Ctrl+G", .icon = "group"}, group);
    addEdit({.id = "edit.wrap_in_physics_root",
             .text = "&Wrap in Physics Root",
             .keys = "Ctrl+Shift+G",
             .icon = "physics_root"},
            wrapInPhysicsRoot);
    addEdit({.id = "edit.unlink_here",
             .text = "Unlink Here",
             .tip = "Take a shared node from this parent only",
             .isEnabled = isShared},
            withOwnJoints<unlinkHere>);
    addEdit({.id = "edit.delete_everywhere",
             .text = "Delete Everywhere",
             .keys = "Shift+Delete",
             .tip = "Take a shared node from every parent",
             .isEnabled = isShared},
            withOwnJoints<deleteEverywhere>);
    addEdit(
        {.id = "edit.make_unique",
         .text = "Make Unique",
         .tip = "Give this path its own copy of a shared node",
         .isEnabled =
             [&] { return editor.selection().size() == 1 && occursElsewhere(editor.scene(), editor.selection()[0]); }},
        [](const Scene& scene, std::span<const Path> paths) { return makeUnique(scene, paths.front()); });
    menu.addSeparator();
    commands.add(menu,
                 {.id = "edit.hide_or_show",
                  .text = "&Hide or Show",
                  .keys = "H",
                  .icon = "eye",
                  .isEnabled = editor.hasSelection()},
                 [&] { toggleFlag(editor.document, editor.document.selectedNodes(), attr::visible); });
    commands.add(menu,
                 {.id = "edit.lock_or_unlock",
                  .text = "Loc&k or Unlock",
                  .keys = "L",
                  .icon = "lock",
                  .isEnabled = editor.hasSelection()},
                 [&] { toggleFlag(editor.document, editor.document.selectedNodes(), attr::locked); });
    fillArrangeMenu(*menu.addMenu("Arra&nge"), editor);
    addMaterials(*menu.addMenu("&Material"), editor);
    menu.addSeparator();
    commands.add(menu, {.id = "edit.select_all", .text = "Select &All", .keys = "Ctrl+A"}, [&] { selectAll(editor); });
    commands.add(menu,
                 {.id = "edit.scene_settings",
                  .text = "Scene &Settings",
                  .keys = "Ctrl+Shift+A",
                  .icon = "settings",
                  .tip = "Select nothing, so that the inspector shows the settings"},
                 [&] { editor.workspace().selection().set({}); });
}

} // namespace orrery
