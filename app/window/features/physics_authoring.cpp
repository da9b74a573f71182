#include "app/window/window_parts.h"
#include "editor/physics/layer_panel.h"
#include "editor/physics/push_tool.h"
#include "viewer/inspector/inspector.h"
#include "viewer/overlays/push_arrows.h"

#include <QDockWidget>

namespace orrery {

void addPhysicsAuthoring(WindowParts& parts) {
    Editor& editor = parts.editor;
    editor.viewport.addLayer(parts.own<PushArrows>());
    parts.addTool({.text = "P&ush", .keys = "U", .icon = "push", .tip = "Drag an impulse out of a dynamic body"},
                  parts.own<PushTool>(editor.document, editor.viewport));

    QDockWidget& layers = parts.addBesideInspector("Layers", new LayerPanel(editor.document));
    parts.physicsMenu.addSeparator();
    QAction* showLayers = editor.commands.add(parts.physicsMenu,
                                              {.text = "&Layer Matrix",
                                               .keys = "Shift+L",
                                               .icon = "layers",
                                               .tip = "Name the layers, and choose which collide"},
                                              [&layers] {
                                                  bringForward(layers);
                                                  layers.widget()->setFocus();
                                              });
    QObject::connect(&parts.inspector, &Inspector::layersRequested, showLayers, &QAction::trigger);
}

} // namespace orrery
