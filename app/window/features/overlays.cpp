#include "app/window/window_parts.h"
#include "viewer/overlays/difference_strip.h"
#include "viewer/overlays/physics_overlays.h"
#include "viewer/timeline/timeline_panel.h"
#include "viewer/viewport/bones.h"
#include "viewer/viewport/markers.h"
#include "viewer/viewport/motion_paths.h"

#include <QSettings>

#include <utility>

namespace orrery {
namespace {

constexpr const char* showsEditsSetting = "overlays/edits";

void addToggle(QMenu& menu, Editor& editor, const Command& command, bool& isShown) {
    editor.commands.addToggle(
        menu, command, [&isShown] { return isShown; },
        [&editor, &isShown](bool on) {
            isShown = on;
            editor.viewport.redraw();
        });
}

/// Bones come on with a skeleton that nothing else would show, and go off with another scene.
void followSkeletons(Editor& editor) {
    Workspace& workspace = editor.workspace();
    Bones& bones = editor.viewport.bones();
    const auto countBare = [&workspace] { return bareBones(*workspace.playback()->timeline).size(); };
    QObject::connect(&workspace, &Workspace::sceneChanged, &bones,
                     [&bones, countBare, known = std::size_t{0}]() mutable {
                         const std::size_t before = std::exchange(known, countBare());
                         bones.isShown |= known > before;
                     });
    QObject::connect(&workspace, &Workspace::sceneReplaced, &bones, [&editor, &bones, countBare] {
        bones.isShown = countBare() > 0;
        editor.commands.refresh();
    });
}

void addSceneToggles(WindowParts& parts) {
    Editor& editor = parts.editor;
    Viewport& viewport = editor.viewport;
    auto& paths = parts.own<MotionPaths>();
    viewport.addLayer(paths);
    QObject::connect(&editor.workspace(), &Workspace::progressChanged, &paths, [&] {
        if (!editor.selection().empty())
            emit paths.repaintNeeded();
    });
    followSkeletons(editor);

    QMenu& menu = parts.overlaysMenu;
    addToggle(menu, editor, {.text = "&Grid", .keys = "Shift+G"}, viewport.overlays().grid);
    addToggle(menu, editor, {.text = "&Shadows"}, viewport.overlays().shadows);
    addToggle(menu, editor, {.text = "&Motion Paths"}, paths.isShown);
    addToggle(menu, editor, {.text = "Bon&es", .tip = "Skeletons, drawn over their meshes"}, viewport.bones().isShown);
    addToggle(menu, editor,
              {.text = "Node &Icons", .tip = "Of cameras, lights, worlds, joints, endpoints and the like"},
              viewport.markers().isShown);
}

void addPhysicsToggles(QMenu& menu, Editor& editor, PhysicsOverlays& overlays) {
    using enum OverlayKind;
    const auto add = [&](const Command& command, OverlayKind kind, bool isShown = false) {
        PhysicsOverlay& overlay =
            overlays.add(kind, bodyOverlay(kind, [&overlays] { emit overlays.repaintNeeded(); }), isShown);
        editor.commands.addToggle(
            menu, command, [&overlays, &overlay] { return overlays.shows(overlay); },
            [&overlays, &overlay, &editor](bool on) {
                overlays.setShown(overlay, on);
                editor.viewport.redraw();
            });
    };
    addToggle(menu, editor, {.text = "&Colliders", .keys = "Shift+C"}, editor.viewport.overlays().colliders);
    add({.text = "&Bounds", .tip = "The box around each body, along its world's axes"}, Bounds);
    add({.text = "&Triggers", .tip = "Hidden ones too, lit while something is inside"}, Triggers, true);
    add({.text = "&Joints", .tip = "With their axes and limits"}, Joints, true);
    add({.text = "Co&ntacts", .tip = "With their normals and impulses"}, Contacts);
    add({.text = "&Velocities"}, Velocities);
    add({.text = "Centres o&f Mass"}, Centres);
    add({.text = "Groun&ded Characters", .tip = "Whether each character is on the ground"}, Grounded);
    add({.text = "T&rails", .tip = "Where each body has just been"}, Trails);
}

void addColorChoices(QMenu& menu, Editor& editor, PhysicsOverlays& overlays) {
    for (const auto& [text, choice] : {std::pair("By &Material", ColorBy::Material),
                                       {"By &World", ColorBy::World},
                                       {"By &Layer", ColorBy::Layer},
                                       {"By &Sleep", ColorBy::Sleep},
                                       {"By S&peed", ColorBy::Speed}})
        editor.commands.addToggle(
            menu, {.text = text}, [&overlays, by = choice] { return overlays.colorBy == by; },
            [&overlays, &editor, by = choice](bool on) {
                overlays.colorBy = on ? by : ColorBy::Material;
                editor.viewport.redraw();
            });
}

/// The shown world, then those of the selection, then the first that there are.
std::pair<WorldId, WorldId> worldsToOverlay(const Workspace& workspace, const Comparisons& comparisons) {
    const Playback& playback = *workspace.playback();
    std::vector<std::size_t> wanted{workspace.shownWorld()};
    for (const std::size_t occurrence : workspace.selectedOccurrences())
        wanted.push_back(playback.worldOf(occurrence));
    std::vector<std::size_t> worlds = comparisons.comparableWorlds();
    std::ranges::stable_sort(worlds, {}, [&](std::size_t world) { return std::ranges::find(wanted, world); });
    return {playback.worlds[worlds[0]].id, playback.worlds[worlds[1]].id};
}

void addComparisonCommands(QMenu& menu, Editor& editor, Comparisons& comparisons) {
    editor.commands.addToggle(
        menu,
        {.text = "&What Did My Edit Change?",
         .keys = "Shift+D",
         .tip = "The previous run as a ghost, and on the timeline the first step that differs"},
        [&] { return comparisons.showsEdits(); },
        [&](bool on) {
            QSettings().setValue(showsEditsSetting, on);
            comparisons.setShowsEdits(on);
        });
    editor.commands.addToggle(
        menu, {.text = "&Hold This Run as the Baseline", .tip = "Compare with it, whatever is edited from now on"},
        [&] { return comparisons.holdsBaseline(); }, [&](bool on) { comparisons.setHoldsBaseline(on); });
    editor.commands.addToggle(
        menu,
        {.text = "&Overlay Two Worlds",
         .tip = "One world as a ghost in another. Select both first, or choose them on the timeline",
         .isEnabled = [&] { return comparisons.comparableWorlds().size() >= 2; }},
        [&] { return comparisons.mode() == Comparisons::Mode::Worlds; },
        [&](bool on) {
            comparisons.setWorlds(on ? std::optional(worldsToOverlay(editor.workspace(), comparisons)) : std::nullopt);
        });
}

} // namespace

void addOverlays(WindowParts& parts) {
    Editor& editor = parts.editor;
    addSceneToggles(parts);
    auto& comparisons = parts.own<Comparisons>(editor.workspace());
    auto& overlays = parts.own<PhysicsOverlays>();
    const auto ghosts = [&] { return Ghosts{comparisons.all(), comparisons.mode() == Comparisons::Mode::Baseline}; };
    overlays.add(OverlayKind::Ghosts, ghostOverlay(ghosts), true);
    editor.viewport.addLayer(overlays);
    parts.timeline.addStrip(new DifferenceStrip(editor.workspace(), parts.timeline.axis(), comparisons));

    QObject::connect(&editor.document, &Document::stateChanged, &comparisons, [&] {
        if (!editor.document.isInGesture())
            comparisons.settle();
    });
    QObject::connect(&comparisons, &Comparisons::changed, &editor.viewport, &Viewport::redraw);
    comparisons.setShowsEdits(QSettings().value(showsEditsSetting).toBool());

    QMenu& menu = parts.overlaysMenu;
    menu.addSeparator();
    addPhysicsToggles(menu, editor, overlays);
    addColorChoices(*menu.addMenu("Colo&ur"), editor, overlays);
    menu.addSeparator();
    addComparisonCommands(menu, editor, comparisons);
}

} // namespace orrery
