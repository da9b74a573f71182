#include "editor/capture/feature.h"

#include "editor/capture/capture_status.h"
#include "editor/capture/program_panel.h"
#include "editor/capture/record_dialog.h"
#include "editor/files/document_files.h"
#include "editor/files/file_grants.h"
#include "engine/capture/stand_ins.h"
#include "engine/scene/attributes/capture.h"
#include "engine/scene/sources.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QStatusBar>

namespace orrery {
namespace {

constexpr auto recordTopic = "record";

/// False unless the scene has that capture.
bool seekEndOf(Workspace& workspace, const QString& capture) {
    for (const NodeId id : importedModels(workspace.scene())) {
        if (const Node& top = workspace.scene().node(id); isSameFile(ModelSource::of(top).file, capture)) {
            workspace.playhead().setPlaying(false);
            workspace.playhead().seek(top.get(attr::captureLength));
            return true;
        }
    }
    return false;
}

/// A program's ground is often vast, and what moves on it would be a dot.
void frameWhatMoves(Viewport& viewport) {
    const Picture picture = viewport.picture();
    const Playback& playback = *picture.moment->playback;
    Bounds moving;
    for (const PlayedWorld& world : playback.worlds) {
        for (const std::size_t body : world.bodies) {
            if (world.casting && playback.occurrences()[body].node->isMovedByPhysics()) {
                moving.add(picture.boundsOf(body));
                moving.add(picture.moment->tableau.placements[world.root].pose.position);
            }
        }
    }
    const Vec3 margin(0.4 * largest(moving.size()));
    if (const Bounds around{moving.min - margin, moving.max + margin};
        !moving.isEmpty() && margin.x > 0 && around.radius() < picture.boundsOf().radius() / 2)
        viewport.navigator().frame(around);
    else
        viewport.frameAll();
}

RecordedProgram& addRecording(FeatureHost& host, DocumentFiles& files) {
    auto& program = host.own<RecordedProgram>();
    QDockWidget& dock = host.addBesideInspector("panel.program", "Program", new ProgramPanel(program));
    host.commands.addAfter("file.open",
                           {.id = "file.record_program",
                            .text = "Record a &Program…",
                            .icon = "capture",
                            .tip = "Run a program that uses Bullet or Box2D, and follow its physics live",
                            .isEnabled = [&program] { return !program.isRunning(); }},
                           [&host, &program] {
                               askWhatToRecord(host.window,
                                               [&program](const RecordRequest& request) { program.start(request); });
                           });
    QObject::connect(&program, &RecordedProgram::started, &dock, [&host, &dock] {
        host.notices.withdraw(recordTopic);
        host.commands.action("file.record_program")->setEnabled(false);
        bringForward(dock);
    });
    // A scene that has the capture already stays, with what the user has added to it.
    QObject::connect(&program, &RecordedProgram::captureBegan, &files, [&] {
        const QString capture = program.request()->output;
        seekEndOf(host.workspace, capture) ? files.grants().adopt({capture}) : files.open(capture);
    });
    QObject::connect(&files, &DocumentFiles::opened, &program, [&] {
        if (program.isRunning())
            seekEndOf(host.workspace, program.request()->output);
    });
    QObject::connect(&program, &RecordedProgram::ended, &dock,
                     [&host](const QString& outcome, const QString& whyNothing) {
                         host.commands.refresh();
                         if (!whyNothing.isEmpty())
                             host.notices.post(
                                 recordTopic, {Notice::Kind::Error, outcome + " Nothing was recorded.\n" + whyNothing});
                     });
    return program;
}

void addStandIns(FeatureHost& host, Editor& editor, DocumentFiles& files) {
    const auto currentBody = [&editor]() -> const Node* {
        const Path body = bodyAround(editor.scene(), editor.workspace().selection().current());
        return body.empty() ? nullptr : &editor.scene().node(body.back());
    };
    host.commands.addAfter("physics.refit_collider",
                           {.id = "physics.stand_in",
                            .text = "Stand-in &Model…",
                            .tip = "Draw a model in place of the selected bodies' shapes, which queries still hit",
                            .isEnabled = [currentBody] { return currentBody() != nullptr; }},
                           [&editor, &files] {
                               files.chooseAndInsert("Stand-in Model", [bodies = editor.selection()](
                                                                           const Scene& scene, const Scene& model) {
                                   return addStandIn(scene, bodies, model);
                               });
                           });
    host.commands.addAfter(
        "physics.stand_in",
        {.id = "physics.remove_stand_in",
         .text = "Remove Stand-in",
         .tip = "Draw the selected bodies' own shapes again",
         .isEnabled = [&editor, currentBody] { return currentBody() && hasStandIn(editor.scene(), *currentBody()); }},
        [&editor] { editor.document.apply("Remove Stand-in", removeStandIns(editor.scene(), editor.selection())); });
}

} // namespace

void addCaptures(FeatureHost& host, Editor& editor, DocumentFiles& files) {
    auto& follower = host.own<CaptureFollower>(editor.document, files.grants());
    const RecordedProgram& program = addRecording(host, files);
    const auto isRecording = [&program](const QString& file) {
        return program.isRunning() && isSameFile(file, program.request()->output);
    };
    host.window.statusBar()->insertPermanentWidget(
        1, new CaptureStatus(host.workspace, follower, host.notices, isRecording));
    QObject::connect(&follower, &CaptureFollower::firstBodiesCame, &host.viewport,
                     [&] { frameWhatMoves(host.viewport); });
    QObject::connect(&files, &DocumentFiles::modelRead, &follower, [&](const Path& top) {
        if (editor.scene().roots().size() == 1 && follower.tops().contains(top.back()))
            frameWhatMoves(host.viewport);
    });
    addStandIns(host, editor, files);
}

} // namespace orrery
