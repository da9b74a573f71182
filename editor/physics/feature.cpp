#include "editor/physics/feature.h"

#include "editor/physics/layer_panel.h"
#include "editor/physics/push_tool.h"
#include "viewer/inspector/inspector.h"
#include "viewer/overlays/push_arrows.h"

#include <QDockWidget>

namespace orrery {

void addPhysicsAuthoring(FeatureHost& host, Editor& editor) {
    editor.viewport.addLayer(host.own<PushArrows>());
    host.addTool({.id = "tool.push",
                  .text = "P&ush",
                  .keys = "U",
                  .icon = "push",
                  .tip = "Drag an impulse out of a dynamic body"},
                 host.own<PushTool>(editor.document, editor.viewport));

    QDockWidget& layers = host.addBesideInspector("panel.layers", "Layers", new LayerPanel(editor.document));
    host.menus.physics.addSeparator();
    QAction* showLayers = editor.commands.add(host.menus.physics,
                                              {.id = "physics.layer_matrix",
                                               .text = "&Layer Matrix",
                                               .keys = "Shift+L",
                                               .icon = "layers",
                                               .tip = "Name the layers, and choose which collide"},
                                              [&layers] {
                                                  bringForward(layers);
                                                  layers.widget()->setFocus();
                                              });
    QObject::connect(&host.inspector, &Inspector::layersRequested, showLayers, &QAction::trigger);
}

} // namespace orrery
