#include "editor/pose/feature.h"

#include "editor/files/document_files.h"
#include "editor/pose/pose_panel.h"
#include "editor/pose/pose_tool.h"
#include "editor/pose/trajectory_import.h"

#include <QDockWidget>
#include <QMainWindow>

namespace orrery {
namespace {

void addPoseCommands(FeatureHost& host, PoseEditing& editing) {
    QMenu& menu = host.menus.animation;
    menu.addSeparator();
    host.commands.add(menu,
                      {.id = "pose.key",
                       .text = "Key Pose",
                       .keys = "Shift+J",
                       .icon = "key_filled",
                       .tip = "Key every joint's servo target at the playhead"},
                      [&editing] { editing.keyAll(); });
    host.commands.add(menu,
                      {.id = "pose.reset", .text = "Reset Pose", .tip = "Take every joint to 0", .buttonText = "Reset"},
                      [&editing] { editing.reset(); });
    host.commands.addAfter(
        "physics.remove_body",
        {.id = "pose.free_base", .text = "Free or Fix Base", .tip = "Choose whether physics moves the whole robot"},
        [&editing] { editing.toggleBase(); });
}

} // namespace

void addPosing(FeatureHost& host, Editor& editor, DocumentFiles& files) {
    auto& choice = host.own<MechanismChoice>(host.workspace);
    auto& editing = host.own<PoseEditing>(editor.document, choice);
    auto& trajectories = host.own<TrajectoryImport>(editor, choice, files, host.jobs, host.window);
    host.viewport.addLayer(editing);
    QObject::connect(&editing, &PoseEditing::previewChanged, &host.viewport, &Viewport::redraw);

    QAction* tool = host.addTool(
        {.id = "tool.pose", .text = "Pose", .keys = "J", .icon = "pose", .tip = "Drag a link, and its joints follow"},
        host.own<PoseTool>(editing, choice, host.viewport));
    addPoseCommands(host, editing);
    host.commands.addAfter("file.import_model",
                           {.id = "file.import_trajectory",
                            .text = "Import Trajectory…",
                            .tip = "Key servo targets from a CSV file with a time and a column for each joint"},
                           [&trajectories] { trajectories.chooseFile(); });

    QDockWidget& dock = host.addBesideInspector("panel.pose", "Pose", new PosePanel(editing, choice, host.commands));
    QObject::connect(tool, &QAction::triggered, &dock, [&dock] { bringForward(dock); });
    QObject::connect(&files, &DocumentFiles::modelRead, &dock, [&dock, &choice](const Path& top) {
        if (const Mechanism* robot = choice.around(choice.workspace().occurrences().find(top));
            robot && robot->axes.size() > 1) {
            choice.choose(*robot);
            bringForward(dock);
        }
    });
}

} // namespace orrery
