#include "editor/animation/feature.h"

#include "editor/animation/curve_editor.h"
#include "editor/animation/dope_sheet.h"
#include "engine/authoring/animation/keys.h"
#include "engine/authoring/spaces.h"
#include "engine/scene/attributes/transform.h"
#include "viewer/icons.h"
#include "viewer/theme.h"
#include "viewer/timeline/stepping.h"
#include "viewer/timeline/timeline_panel.h"

namespace orrery {
namespace {

void keyTransforms(Editor& editor) {
    editor.workspace().playhead().setPlaying(false);
    std::vector<NodeId> nodes = editor.document.selectedNodes();
    const double time = editor.document.keying().time;
    std::erase_if(nodes, [&](NodeId id) { // The pose in which a body is released can still be keyed.
        const Node& node = editor.scene().node(id);
        return simulatedSince(node, time) && simulatedSince(node, time - 2 * keyTimeTolerance);
    });
    const std::array<const AttributeInfo*, 2> attributes{&attr::position, &attr::rotation};
    const auto keyed = nodes.empty() ? fail("physics moves a dynamic body or a character; make it kinematic to key it")
                                     : insertKeys(editor.scene(), nodes, attributes, time);
    editor.document.apply("Insert Keys", keyed.map([](const KeysEdited& edited) { return edited.scene; }));
}

void seekKey(Editor& editor, bool forwards) {
    Playhead& playhead = editor.workspace().playhead();
    playhead.setPlaying(false);
    playhead.seek(adjacentKeyTime(editor.scene(), editor.document.selectedNodes(), playhead.time(), forwards)
                      .value_or(playhead.time()));
}

void addTransport(QMenu& menu, Commands& commands, Workspace& workspace) {
    Playhead& playhead = workspace.playhead();
    QAction* play =
        commands.add(menu, {.id = "animation.play", .text = "&Play or Pause", .keys = "Space", .icon = "play"},
                     [&] { playhead.setPlaying(!playhead.isPlaying()); });
    QObject::connect(&playhead, &Playhead::changed, play,
                     [&playhead, play] { play->setIcon(icon(playhead.isPlaying() ? "pause" : "play")); });
    commands.add(menu,
                 {.id = "animation.previous_frame", .text = "Previous Frame", .keys = "Left", .icon = "step_back"},
                 [&] { playhead.step(-1); });
    commands.add(menu, {.id = "animation.next_frame", .text = "Next Frame", .keys = "Right", .icon = "step_forward"},
                 [&] { playhead.step(1); });
    commands.add(menu, {.id = "animation.previous_step", .text = "Previous Physics Step", .keys = "Shift+Left"},
                 [&] { goToAdjacentStep(workspace, false); });
    commands.add(menu, {.id = "animation.next_step", .text = "Next Physics Step", .keys = "Shift+Right"},
                 [&] { goToAdjacentStep(workspace, true); });
    commands.add(menu, {.id = "animation.go_to_start", .text = "Go to Start", .keys = "Home", .icon = "to_start"},
                 [&] { playhead.seek(playhead.range().start); });
    commands.add(menu, {.id = "animation.go_to_end", .text = "Go to End", .keys = "End", .icon = "to_end"}, [&] {
        playhead.setPlaying(false);
        playhead.seek(playhead.range().end);
    });
    commands.addToggle(
        menu, {.id = "animation.loop", .text = "&Loop", .icon = "loop"}, [&] { return playhead.loops(); },
        [&](bool on) { playhead.setLoops(on); });
    menu.addSeparator();
    commands.add(menu, {.id = "animation.start_range", .text = "Start Play Range Here", .keys = "["},
                 [&] { playhead.setRange({{playhead.time(), playhead.range().end}}); });
    commands.add(menu, {.id = "animation.end_range", .text = "End Play Range Here", .keys = "]"},
                 [&] { playhead.setRange({{playhead.range().start, playhead.time()}}); });
    commands.add(
        menu,
        {.id = "animation.clear_range", .text = "Clear Play Range", .isEnabled = [&] { return playhead.hasRange(); }},
        [&] { playhead.setRange(std::nullopt); });
}

void fillAnimationMenu(QMenu& menu, Editor& editor) {
    Commands& commands = editor.commands;
    addTransport(menu, commands, editor.workspace());
    menu.addSeparator();
    commands.add(menu,
                 {.id = "animation.insert_keys",
                  .text = "&Insert Keys",
                  .keys = "I",
                  .icon = "key_filled",
                  .tip = "Key the selection's position and rotation at the playhead",
                  .isEnabled = editor.hasSelection()},
                 [&] { keyTransforms(editor); });
    QAction* autoKey = commands.addToggle(
        menu,
        {.id = "animation.auto_key",
         .text = "&Auto-Key",
         .keys = "K",
         .icon = "auto_key",
         .tip = "Every change makes a key at the playhead"},
        [&] { return editor.document.keying().autoKey; }, [&](bool on) { editor.document.setAutoKey(on); });
    QObject::connect(autoKey, &QAction::toggled, autoKey,
                     [autoKey](bool on) { autoKey->setIcon(icon("auto_key", on ? theme().error : QColor())); });
    commands.add(menu, {.id = "animation.previous_key", .text = "Previous Key", .keys = ",", .icon = "previous_key"},
                 [&] { seekKey(editor, false); });
    commands.add(menu, {.id = "animation.next_key", .text = "Next Key", .keys = ".", .icon = "next_key"},
                 [&] { seekKey(editor, true); });
}

} // namespace

void addAnimation(FeatureHost& host, Editor& editor) {
    TimelinePanel& timeline = host.timeline;
    auto& editing = host.own<KeyEditing>(editor.document);
    timeline.addPage(new DopeSheet(editor.document, timeline.axis(), editing), "Keys");
    timeline.addPage(new CurveEditor(editor.document, timeline.axis(), editing), "Curves");

    fillAnimationMenu(host.menus.animation, editor);
    const auto action = [&host](const char* id) { return host.commands.action(id); };
    timeline.addTransport({action("animation.go_to_start"), action("animation.previous_frame"),
                           action("animation.play"), action("animation.next_frame"), action("animation.go_to_end"),
                           nullptr, action("animation.loop")});
    timeline.addTools({action("animation.previous_key"), action("animation.insert_keys"), action("animation.next_key"),
                       nullptr, action("animation.auto_key"), nullptr});
}

} // namespace orrery
