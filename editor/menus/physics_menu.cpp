#include "editor/menus/editor_menus.h"
#include "engine/authoring/bake.h"
#include "engine/authoring/create.h"
#include "engine/core/text.h"
#include "viewer/qt_text.h"

namespace orrery {
namespace {

using Bake = std::function<Result<Edited>(std::span<const Path>, SharedBodies)>;

/// On the selection, or on the whole scene. Shared bodies are made unique only if the user agrees.
void bake(Editor& editor, const QString& label, const Bake& edit) {
    editor.workspace().playhead().setPlaying(false);
    const auto paths = [&editor] { return editor.selection().empty() ? std::vector<Path>(1) : editor.selection(); };
    const std::size_t shared = sharedBodies(editor.scene(), paths()).size();
    if (shared == 0) {
        editor.document.apply(label, edit(paths(), SharedBodies::Refuse));
        return;
    }
    const auto proceed = [&editor, label, edit, paths] {
        editor.document.apply(label, edit(paths(), SharedBodies::MakeUnique));
    };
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
    const auto isMob = [&] { return editor.current() && editor.current()->type == NodeType::Mob; };
    const auto isBody = [&] { return editor.current() && editor.current()->hasBody(); };
    const auto addBody = [&](BodyType type, Command command) {
        command.isEnabled = isMob;
        commands.add(menu, command, [&editor, type, label = QString(command.text).remove('&')] {
            editor.document.apply(label, addFittedBody(editor.scene(), editor.document.selectedNodes(), type));
        });
    };
    addBody(BodyType::Dynamic,
            {.text = "Make &Dynamic", .keys = "B", .tip = "A simulated body, with a collider fitted to its shapes"});
    addBody(BodyType::Static, {.text = "Make &Static", .keys = "Shift+B", .tip = "A body that stays where it is"});
    addBody(BodyType::Kinematic, {.text = "Make &Kinematic", .tip = "A body that follows its keys and pushes others"});
    commands.add(menu, {.text = "&Remove Body", .buttonText = "Remove", .isEnabled = isBody}, [&] {
        editor.document.apply("Remove Body", removeBody(editor.scene(), editor.document.selectedNodes()));
    });
    commands.add(menu,
                 {.text = "Refit &Collider",
                  .tip = "Let the collider follow the shapes again",
                  .buttonText = "Refit",
                  .isEnabled = isBody},
                 [&] {
                     editor.document.apply("Refit Collider",
                                           resetCollider(editor.scene(), editor.document.selectedNodes()));
                 });
    menu.addSeparator();
    commands.add(menu,
                 {.text = "Drop onto a &Floor",
                  .tip = "Make the model a dynamic body above a new floor, and play",
                  .isEnabled =
                      [&editor, isMob] {
                          return isMob() || (editor.selection().empty() && editor.scene().roots().size() == 1);
                      }},
                 [&] { dropModel(editor); });
    commands.add(menu,
                 {.text = "&Use This Pose as the Start",
                  .tip = "The selected bodies, or all, start at rest from where they are now"},
                 [&] {
                     bake(editor, "Use This Pose as the Start", [&](auto paths, auto shared) {
                         return useAsStart(*editor.workspace().moment(), paths, shared);
                     });
                 });
    commands.add(menu,
                 {.text = "&Bake Simulation to Keys",
                  .tip = "The selected bodies, or all, become kinematic and repeat their motion"},
                 [&] {
                     bake(editor, "Bake Simulation to Keys", [&](auto paths, auto shared) {
                         return bakeToKeys(editor.workspace().playback(), paths, shared);
                     });
                 });
}

} // namespace orrery
