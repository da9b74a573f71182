#include "editor/tools/tools_menu.h"

#include "engine/core/text.h"
#include "viewer/qt_text.h"

namespace orrery {

void fillToolsMenu(QMenu& menu, Editor& editor, BasicTools& tools) {
    Commands& commands = editor.commands;
    TransformTool::Options& options = tools.transform.options();
    const auto addTool = [&](const Command& command, ViewportTool& tool, std::optional<GizmoMode> mode = {}) {
        commands.addToggle(
            menu, command,
            [&editor, &tool, &options, mode] {
                return editor.viewport.tool() == &tool && (!mode || mode == options.mode);
            },
            [&editor, &tool, &options, mode](bool) {
                options.mode = mode.value_or(options.mode);
                editor.viewport.setTool(tool);
            });
    };
    addTool({.id = "tool.select", .text = "&Select", .keys = "Q", .icon = "select"}, tools.select);
    addTool({.id = "tool.move", .text = "&Move", .keys = "W", .icon = "move"}, tools.transform, GizmoMode::Move);
    addTool({.id = "tool.rotate", .text = "&Rotate", .keys = "E", .icon = "rotate"}, tools.transform,
            GizmoMode::Rotate);
    addTool({.id = "tool.scale", .text = "S&cale", .keys = "R", .icon = "scale"}, tools.transform, GizmoMode::Scale);
    addTool({.id = "tool.measure", .text = "M&easure", .keys = "M", .icon = "measure"}, tools.measure);
}

QMenu& addToolOptions(QMenu& menu, Editor& editor, BasicTools& tools) {
    Commands& commands = editor.commands;
    TransformTool& tool = tools.transform;
    Snapping& snapping = tools.snapping;
    TransformTool::Options& options = tool.options();
    menu.addSeparator();
    const auto setOption = [&editor](bool& option, bool on) {
        option = on;
        editor.viewport.redraw();
    };
    commands.addToggle(
        menu,
        {.id = "tool.local_axes",
         .text = "&Local Axes",
         .keys = "X",
         .icon = "local",
         .tip = "Move and rotate along the node's axes, not the scene's"},
        [&] { return options.local; }, [&options, setOption](bool on) { setOption(options.local, on); });
    const auto isBody = [&editor] { return editor.currentUnlessRecorded() && editor.current()->hasBody(); };
    const auto editCollider = [&editor, &tool, &options](bool on) {
        options.editsCollider = on;
        editor.viewport.setTool(tool);
    };
    commands.addToggle(
        menu,
        {.id = "tool.edit_collider",
         .text = "Edit Collider",
         .keys = "C",
         .icon = "collider",
         .tip = "The gizmos change the selected body's collider",
         .buttonText = "Handles",
         .isEnabled = isBody},
        [&] { return options.editsCollider; }, editCollider);
    QObject::connect(commands.action("tool.edit_collider"), &QAction::enabledChanged, &tool,
                     [&options, editCollider](bool enabled) {
                         if (!enabled && options.editsCollider)
                             editCollider(false);
                     });
    commands.addToggle(
        menu,
        {.id = "tool.snap",
         .text = "S&nap",
         .keys = "Shift+S",
         .icon = "snap",
         .tip = "Holding Ctrl does the opposite"},
        [&] { return snapping.isOn; }, [&](bool on) { snapping.isOn = on; });

    QMenu& snapMenu = *menu.addMenu("Snapping Steps");
    const auto addSteps = [&](double& chosen, std::initializer_list<double> steps, const QString& id,
                              const QString& unit) {
        snapMenu.addSeparator();
        for (const double step : steps)
            commands.addToggle(
                snapMenu,
                {.id = id + toQt(formatNumber(step)).replace('.', '_'), .text = toQt(formatNumber(step)) + unit},
                [&chosen, step] { return chosen == step; }, [&chosen, step](bool) { chosen = step; });
    };
    addSteps(snapping.steps.metres, {0.01, 0.1, 0.25, 0.5, 1, 10}, "snap.metres_", " m");
    addSteps(snapping.steps.degrees, {1, 5, 15, 45, 90}, "snap.degrees_", "°");
    return snapMenu;
}

} // namespace orrery
