#include "editor/menus/editor_menus.h"
#include "engine/authoring/create.h"
#include "engine/authoring/physics/bake.h"
#include "engine/authoring/physics/physics_edits.h"
#include "engine/core/text.h"
#include "engine/scene/joint_kinds.h"
#include "viewer/icons.h"
#include "viewer/qt_text.h"

namespace orrery {
namespace {

using Bake = Result<Edited> (*)(const Moment&, std::span<const Path>, SharedBodies);

Result<Edited> bakeWholeTimeline(const Moment& moment, std::span<const Path> paths, SharedBodies shared) {
    return bakeToKeys(moment.playback, paths, shared);
}

/// The selection, or the whole scene.
std::vector<Path> pathsToBake(const Editor& editor) {
    return editor.selection().empty() ? std::vector<Path>(1) : editor.selection();
}

/// Off the UI thread, since it can write a key for each body at each frame.
void startBake(Editor& editor, const QString& label, Bake edit, SharedBodies shared) {
    const auto moment = editor.workspace().moment();
    editor.notices.post("edit", {.text = label + "…"});
    editor.slowEdits.run([edit, moment, paths = pathsToBake(editor), shared] { return edit(*moment, paths, shared); },
                         [&editor, label, moment](const Result<Edited>& edited) {
                             editor.notices.withdraw("edit");
                             const bool isStale = !diff(moment->playback->scene(), editor.scene()).isEmpty();
                             editor.document.apply(
                                 label,
                                 isStale ? fail("the scene was edited meanwhile, so nothing was baked") : edited);
                         });
}

/// Shared bodies are made unique only if the user agrees.
void bake(Editor& editor, const QString& label, Bake edit) {
    editor.workspace().playhead().setPlaying(false);
    const std::size_t shared = sharedBodies(editor.scene(), pathsToBake(editor)).size();
    if (shared == 0)
        return startBake(editor, label, edit, SharedBodies::Refuse);
    const auto proceed = [&editor, label, edit] { startBake(editor, label, edit, SharedBodies::MakeUnique); };
    editor.notices.post("edit", {.text = toQt(formatCount(shared, "body occurs", "bodies occur")) +
                                         " on other paths too, and a node holds only one pose.",
                                 .choices = {{"Make Unique and Continue", proceed}}});
}

void dropModel(Editor& editor) {
    const Path model = editor.selection().empty() ? Path{editor.scene().roots().front()} : editor.selection().back();
    if (!editor.document.apply("Drop onto a Floor", dropOntoFloor(editor.scene(), model)))
        return;
    editor.workspace().playhead().seek(0);
    // The fall, not the whole floor.
    const Picture picture = editor.viewport.picture();
    Bounds fall = picture.boundsOf(editor.workspace().occurrences().find(model));
    fall.min.y = picture.boundsOf().min.y;
    editor.viewport.navigator().frame({fall.min - 0.15 * fall.size(), fall.max + 0.15 * fall.size()});
    editor.workspace().playhead().setPlaying(true);
}

} // namespace

void fillPhysicsMenu(QMenu& menu, Editor& editor) {
    Commands& commands = editor.commands;
    const auto isMob = [&] { return editor.currentUnlessRecorded() && editor.current()->type == NodeType::Mob; };
    const auto isBody = [&] { return editor.currentUnlessRecorded() && editor.current()->hasBody(); };
    const auto addBody = [&](BodyType type, Command command) {
        command.isEnabled = isMob;
        commands.add(menu, command, [&editor, type, label = QString(command.text).remove('&')] {
            editor.document.apply(label, addFittedBody(editor.scene(), editor.document.selectedNodes(), type));
        });
    };
    addBody(BodyType::Dynamic, {.id = "physics.make_dynamic",
                                .text = "Make &Dynamic",
                                .keys = "B",
                                .tip = "A simulated body, with a collider fitted to its shapes"});
    addBody(BodyType::Static, {.id = "physics.make_static",
                               .text = "Make &Static",
                               .keys = "Shift+B",
                               .tip = "A body that stays where it is"});
    addBody(BodyType::Kinematic, {.id = "physics.make_kinematic",
                                  .text = "Make &Kinematic",
                                  .tip = "A body that follows its keys and pushes others"});
    addBody(BodyType::Character,
            {.id = "physics.make_character", .text = "Make C&haracter", .tip = "A body that walks at its velocity"});
    commands.add(
        menu, {.id = "physics.remove_body", .text = "&Remove Body", .buttonText = "Remove", .isEnabled = isBody},
        [&] { editor.document.apply("Remove Body", removeBody(editor.scene(), editor.document.selectedNodes())); });
    commands.add(menu,
                 {.id = "physics.refit_collider",
                  .text = "Refit &Collider",
                  .tip = "Let the collider follow the shapes again",
                  .buttonText = "Refit",
                  .isEnabled = isBody},
                 [&] {
                     editor.document.apply("Refit Collider",
                                           resetCollider(editor.scene(), editor.document.selectedNodes()));
                 });
    menu.addSeparator();
    QMenu& joints = *menu.addMenu(icon("joint"), "&Join");
    joints.setToolTipsVisible(true);
    for (const JointKind& kind : jointKinds)
        joints.addAction(commands.action("joint." + toQt(kind.name)));
    commands.add(menu,
                 {.id = "physics.release_here",
                  .text = "Release H&ere",
                  .tip = "The body follows its keys up to the playhead, and then flies on as a dynamic one",
                  .isEnabled = isMob},
                 [&] {
                     editor.workspace().playhead().setPlaying(false);
                     editor.document.apply("Release Here", releaseAt(editor.scene(), editor.document.selectedNodes(),
                                                                     editor.document.keying().time));
                 });
    menu.addSeparator();
    addRagdollCommands(menu, editor);
    menu.addSeparator();
    commands.add(menu,
                 {.id = "physics.drop_onto_floor",
                  .text = "Drop onto a &Floor",
                  .tip = "Make the model a dynamic body above a new floor, and play",
                  .isEnabled =
                      [&editor, isMob] {
                          return isMob() || (editor.selection().empty() && editor.scene().roots().size() == 1);
                      }},
                 [&] { dropModel(editor); });
    commands.add(menu,
                 {.id = "physics.use_as_start",
                  .text = "&Use This Pose as the Start",
                  .tip = "The selected bodies, or all, start at rest from where they are now"},
                 [&] { bake(editor, "Use This Pose as the Start", useAsStart); });
    commands.add(menu,
                 {.id = "physics.bake",
                  .text = "&Bake Simulation to Keys",
                  .tip = "The selected bodies, or all, become kinematic and repeat their motion"},
                 [&] { bake(editor, "Bake Simulation to Keys", bakeWholeTimeline); });
}

} // namespace orrery
