#include "editor/flat/feature.h"

#include "editor/flat/flat_view.h"
#include "engine/authoring/physics/flat.h"

namespace orrery {
namespace {

void addDimensionsCommand(FeatureHost& host, Editor& editor, int dimensions, const QString& tip) {
    const QString label = QString("Make %1D").arg(dimensions);
    QAction* action = editor.commands.add(
        host.menus.physics,
        {.id = QString("physics.make_%1d").arg(dimensions),
         .text = label,
         .tip = tip,
         .isEnabled = editor.hasSelection()},
        [&editor, label, dimensions] {
            editor.document.apply(label, setDimensions(editor.scene(), editor.document.selectedNodes(), dimensions));
        });
    host.menus.physics.insertAction(editor.commands.action("physics.remove_body"), action);
}

} // namespace

void addFlatWorlds(FeatureHost& host, Editor& editor) {
    Commands& commands = editor.commands;
    addDimensionsCommand(host, editor, 2, "The selected bodies, and those below them, move in a 2D world");
    addDimensionsCommand(host, editor, 3, "The selected bodies, and those below them, move in a 3D world");

    FlatView& view = host.own<FlatView>(editor.viewport);
    QAction* toggle = commands.addToggle(
        host.menus.view,
        {.id = "view.flat_view",
         .text = "Fla&t View",
         .keys = "2",
         .tip = "Face the plane of a 2D world, and work in it"},
        [&] { return view.isOn(); }, [&](bool on) { view.setOn(on); });
    host.menus.view.insertAction(commands.action("view.orthographic"), toggle);
}

} // namespace orrery
