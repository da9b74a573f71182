#include "engine/authoring/physics/terrain.h"

#include "app/window/window_parts.h"
#include "editor/terrain/brush_bar.h"
#include "editor/terrain/sculpt_tool.h"
#include "engine/authoring/create.h"
#include "engine/scene/attributes/terrain.h"
#include "viewer/icons.h"

namespace orrery {
namespace {

void fillTerrainMenu(QMenu& menu, Editor& editor) {
    const auto add = [&](const Command& command, Node (*make)()) {
        editor.commands.add(menu, command, [&editor, make] {
            if (editor.document.apply("Add Terrain", addNode(editor.scene(), make(), {})))
                editor.viewport.frameSelection();
        });
    };
    add({.text = "Hills", .tip = "Voxel terrain made from noise"}, newHills);
    add({.text = "Flat Slab", .tip = "Level voxel terrain, to sculpt from scratch"}, newSlab);
}

void addBrushCommands(QMenu& menu, Commands& commands, Brush& brush, const std::function<bool()>& isSculpting) {
    commands.addToggle(
        menu, {.text = "Remove Voxels", .keys = "Shift+T", .isEnabled = isSculpting}, [&] { return !brush.adds(); },
        [&](bool) { brush.swapMode(); });
    commands.add(menu, {.text = "Larger Brush", .keys = "+; =", .isEnabled = isSculpting},
                 [&] { brush.setRadius(brush.radius() + 1); });
    commands.add(menu, {.text = "Smaller Brush", .keys = "-", .isEnabled = isSculpting},
                 [&] { brush.setRadius(brush.radius() - 1); });
    QObject::connect(&brush, &Brush::changed, &commands, &Commands::refresh);
}

void addClearCommand(QMenu& menu, Editor& editor) {
    editor.commands.add(
        menu,
        {.text = "Clear Sculpting",
         .tip = "Take the selected terrain back to its hills and boxes",
         .isEnabled = [&] { return editor.current() && editor.current()->attributes.isSet(attr::terrainStrokes); }},
        [&] { editor.document.apply("Clear Sculpting", clearSculpting(editor.scene(), editor.selection())); });
}

} // namespace

void addTerrain(WindowParts& parts) {
    Editor& editor = parts.editor;
    fillTerrainMenu(*parts.addMenu.addMenu(icon("terrain"), "Terrain"), editor);

    SculptTool& tool = parts.own<SculptTool>(editor.document, editor.viewport);
    const auto isSculpting = [&] { return editor.viewport.tool() == &tool; };
    QAction* choose = parts.addTool({.text = "Sculpt",
                                     .keys = "T",
                                     .icon = "brush",
                                     .tip = "Add and remove the voxels of terrain",
                                     .isEnabled = [&] { return tool.hasTerrain(); }},
                                    tool);
    QObject::connect(choose, &QAction::enabledChanged, &tool, [&editor, isSculpting](bool enabled) {
        if (!enabled && isSculpting())
            editor.commands.named("Move")->trigger();
    });

    auto* bar = new BrushBar(tool.brush(), &editor.viewport);
    QObject::connect(&editor.viewport, &Viewport::toolChanged, bar,
                     [bar, isSculpting] { bar->setVisible(isSculpting()); });

    QMenu& menu = *parts.toolsMenu.addMenu("Sculpting");
    addBrushCommands(menu, editor.commands, tool.brush(), isSculpting);
    menu.addSeparator();
    addClearCommand(menu, editor);
}

} // namespace orrery
