#include "editor/menus/editor_menus.h"
#include "engine/authoring/rigs/ragdoll.h"

namespace orrery {
namespace {

using RagdollEdit = Result<Scene> (*)(const Scene&, const Path&, double time);

/// On the selection, or the whole scene. Off the UI thread, since it goes through every triangle and key of a model.
void editRagdolls(Editor& editor, const QString& label, RagdollEdit edit) {
    editor.workspace().playhead().setPlaying(false);
    const Scene before = editor.scene();
    const Path model = editor.selection().empty() ? Path() : editor.selection().back();
    editor.notices.post("edit", {.text = label + "…"});
    editor.slowEdits.run([=, time = editor.document.keying().time] { return edit(before, model, time); },
                         [&editor, label, before](const Result<Scene>& edited) {
                             editor.notices.withdraw("edit");
                             const bool isStale = !diff(before, editor.scene()).isEmpty();
                             editor.document.apply(
                                 label,
                                 isStale ? fail("the scene was edited meanwhile, so nothing was changed") : edited);
                         });
}

} // namespace

void addRagdollCommands(QMenu& menu, Editor& editor) {
    const auto add = [&](const Command& command, RagdollEdit edit) {
        editor.commands.add(menu, command, [&editor, edit, label = QString(command.text).remove('&')] {
            editRagdolls(editor, label, edit);
        });
    };
    add({.id = "physics.make_ragdoll",
         .text = "Make Ra&gdoll",
         .tip = "Give a skinned model bodies and joints. It follows its clip up to the playhead, and goes limp"},
        [](const Scene& scene, const Path& model, double time) { return makeRagdoll(scene, model, time); });
    add({.id = "physics.go_limp_here",
         .text = "Go Li&mp Here",
         .tip = "The ragdoll follows its clip up to the playhead instead"},
        goLimpAt);
    add({.id = "physics.remove_ragdoll",
         .text = "Remo&ve Ragdoll",
         .tip = "The model loses its bodies and joints, and follows its clip again"},
        [](const Scene& scene, const Path& model, double) { return removeRagdoll(scene, model); });
}

} // namespace orrery
