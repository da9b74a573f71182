#include "editor/terrain/feature.h"

#include "editor/terrain/brush_bar.h"
#include "editor/terrain/sculpt_tool.h"
#include "engine/authoring/create.h"
#include "engine/authoring/physics/terrain.h"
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
    add({.id = "add.hills", .text = "Hills", .tip = "Voxel terrain made from noise"}, newHills);
    add({.id = "add.flat_slab", .text = "Flat Slab", .tip = "Level voxel terrain, to sculpt from scratch"}, newSlab);
}

void addBrushCommands(QMenu& menu, Commands& commands, Brush& brush, const std::function<bool()>& isSculpting) {
    commands.addToggle(
        menu, {.id = "terrain.remove_voxels", .text = "Remove Voxels", .keys = "Shift+T", .isEnabled = isSculpting},
        [&] { return !brush.adds(); }, [&](bool) { brush.swapMode(); });
    commands.add(menu, {.id = "terrain.larger_brush", .text = "Larger Brush", .keys = "+; =", .isEnabled = isSculpting},
                 [&] { brush.setRadius(brush.radius() + 1); });
    commands.add(menu, {.id = "terrain.smaller_brush", .text = "Smaller Brush", .keys = "-", .isEnabled = isSculpting},
                 [&] { brush.setRadius(brush.radius() - 1); });
    QObject::connect(&brush, &Brush::changed, &commands, &Commands::refresh);
}

void addClearCommand(QMenu& menu, Editor& editor) {
    editor.commands.add(
        menu,
        {.id = "terrain.clear_sculpting",
         .text = "Clear Sculpting",
         .tip = "Take the selected terrain back to its hills and boxes",
         .isEnabled = [&] { return editor.current() && editor.current()->attributes.isSet(attr::terrainStrokes); }},
        [&] { editor.document.apply("Clear Sculpting", clearSculpting(editor.scene(), editor.selection())); });
}

} // namespace

void addTerrain(FeatureHost& host, Editor& editor) {
    fillTerrainMenu(*host.menus.add.addMenu(icon("terrain"), "Terrain"), editor);

    SculptTool& tool = host.own<SculptTool>(editor.document, editor.viewport);
    const auto isSculpting = [&] { return editor.viewport.tool() == &tool; };
    QAction* choose = host.addTool({.id = "tool.sculpt",
                                    .text = "Sculpt",
                                    .keys = "T",
                                    .icon = "brush",
                                    .tip = "Add and remove the voxels of terrain",
                                    .isEnabled = [&] { return tool.hasTerrain(); }},
                                   tool);
    QObject::connect(choose, &QAction::enabledChanged, &tool, [&editor, isSculpting](bool enabled) {
        if (!enabled && isSculpting())
            editor.commands.action("tool.move")->trigger();
    });

    auto* bar = new BrushBar(tool.brush(), &editor.viewport);
    QObject::connect(&editor.viewport, &Viewport::toolChanged, bar,
                     [bar, isSculpting] { bar->setVisible(isSculpting()); });

    QMenu& menu = *host.menus.tools.addMenu("Sculpting");
    addBrushCommands(menu, editor.commands, tool.brush(), isSculpting);
    menu.addSeparator();
    addClearCommand(menu, editor);
}

} // namespace orrery
