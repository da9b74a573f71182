#include "app/window/window_parts.h"
#include "viewer/overlays/difference_strip.h"
#include "viewer/overlays/physics_overlays.h"
#include "viewer/timeline/timeline_panel.h"

#include <QSettings>

namespace orrery {
namespace {

constexpr const char* showsEditsSetting = "overlays/edits";

void addOverlayToggles(QMenu& menu, Editor& editor, PhysicsOverlays& overlays) {
    const auto add = [&](const Command& command, std::unique_ptr<PhysicsOverlay> made, bool isShown = false) {
        PhysicsOverlay& overlay = overlays.add(std::move(made), isShown);
        editor.commands.addToggle(
            menu, command, [&overlays, &overlay] { return overlays.shows(overlay); },
            [&overlays, &overlay, &editor](bool on) {
                overlays.setShown(overlay, on);
                editor.viewport.redraw();
            });
    };
    add({.text = "&Bounds", .tip = "The box around each body, along its world's axes"}, boundsOverlay());
    add({.text = "&Triggers", .tip = "Hidden ones too, lit while something is inside"}, triggerOverlay(), true);
    add({.text = "&Joints", .tip = "With their axes and limits"}, jointOverlay(), true);
    add({.text = "Co&ntacts", .tip = "With their normals and impulses"},
        contactOverlay([&overlays] { emit overlays.repaintNeeded(); }));
    add({.text = "&Velocities"}, velocityOverlay());
    add({.text = "Centres o&f Mass"}, centreOfMassOverlay());
    add({.text = "Groun&ded Characters", .tip = "Whether each character is on the ground"}, groundedOverlay());
    add({.text = "T&rails", .tip = "Where each body has just been"}, trailOverlay());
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
    auto& comparisons = parts.own<Comparisons>(editor.workspace());
    auto& overlays = parts.own<PhysicsOverlays>();
    overlays.add(ghostOverlay(comparisons), true);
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
    menu.addAction(editor.commands.named("Colliders")); // It moves down among its like.
    addOverlayToggles(menu, editor, overlays);
    addColorChoices(*menu.addMenu("Colo&ur"), editor, overlays);
    menu.addSeparator();
    addComparisonCommands(menu, editor, comparisons);
}

} // namespace orrery
