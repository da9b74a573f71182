#include "app/window/window_parts.h"
#include "editor/flat/flat_view.h"
#include "engine/authoring/physics/flat.h"

namespace orrery {
namespace {

void addDimensionsCommand(WindowParts& parts, int dimensions, const QString& tip) {
    Editor& editor = parts.editor;
    const QString label = QString("Make %1D").arg(dimensions);
    QAction* action = editor.commands.add(
        parts.physicsMenu, {.text = label, .tip = tip, .isEnabled = editor.hasSelection()},
        [&editor, label, dimensions] {
            editor.document.apply(label, setDimensions(editor.scene(), editor.document.selectedNodes(), dimensions));
        });
    parts.physicsMenu.insertAction(editor.commands.named("Remove Body"), action);
}

} // namespace

void addFlatWorlds(WindowParts& parts) {
    Commands& commands = parts.editor.commands;
    addDimensionsCommand(parts, 2, "The selected bodies, and those below them, move in a 2D world");
    addDimensionsCommand(parts, 3, "The selected bodies, and those below them, move in a 3D world");

    FlatView& view = parts.own<FlatView>(parts.editor.viewport);
    QAction* toggle = commands.addToggle(
        parts.viewMenu, {.text = "Fla&t View", .keys = "2", .tip = "Face the plane of a 2D world, and work in it"},
        [&] { return view.isOn(); }, [&](bool on) { view.setOn(on); });
    parts.viewMenu.insertAction(commands.named("Orthographic"), toggle);
}

} // namespace orrery
