#include "viewer/overlays/feature.h"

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

void addToggle(QMenu& menu, FeatureHost& host, const Command& command, bool& isShown) {
    host.commands.addToggle(
        menu, command, [&isShown] { return isShown; },
        [&host, &isShown](bool on) {
            isShown = on;
            host.viewport.redraw();
        });
}

/// Bones come on with a skeleton that nothing else would show, and go off with another scene.
void followSkeletons(FeatureHost& host) {
    Workspace& workspace = host.workspace;
    Bones& bones = host.viewport.bones();
    const auto countBare = [&workspace] { return bareBones(*workspace.playback()->timeline).size(); };
    QObject::connect(&workspace, &Workspace::sceneChanged, &bones,
                     [&bones, countBare, known = std::size_t{0}]() mutable {
                         const std::size_t before = std::exchange(known, countBare());
                         bones.isShown |= known > before;
                     });
    QObject::connect(&workspace, &Workspace::sceneReplaced, &bones, [&host, &bones, countBare] {
        bones.isShown = countBare() > 0;
        host.commands.refresh();
    });
}

void addSceneToggles(FeatureHost& host) {
    Viewport& viewport = host.viewport;
    auto& paths = host.own<MotionPaths>();
    paths.neverWait();
    viewport.addLayer(paths);
    QObject::connect(&host.workspace, &Workspace::progressChanged, &paths, [&] {
        if (!host.workspace.selection().paths().empty())
            emit paths.repaintNeeded();
    });
    followSkeletons(host);

    QMenu& menu = host.menus.overlays;
    addToggle(menu, host, {.id = "overlay.grid", .text = "&Grid", .keys = "Shift+G"}, viewport.overlays().grid);
    addToggle(menu, host, {.id = "overlay.shadows", .text = "&Shadows"}, viewport.overlays().shadows);
    addToggle(menu, host, {.id = "overlay.motion_paths", .text = "&Motion Paths"}, paths.isShown);
    addToggle(menu, host, {.id = "overlay.bones", .text = "Bon&es", .tip = "Skeletons, drawn over their meshes"},
              viewport.bones().isShown);
    addToggle(menu, host,
              {.id = "overlay.node_icons",
               .text = "Node &Icons",
               .tip = "Of cameras, lights, worlds, joints, endpoints and the like"},
              viewport.markers().isShown);
}

void addPhysicsToggles(QMenu& menu, FeatureHost& host, PhysicsOverlays& overlays) {
    using enum OverlayKind;
    QObject::connect(&overlays.contacts, &ContactFeed::found, &overlays, &ViewportLayer::repaintNeeded);
    const auto add = [&](const Command& command, OverlayKind kind, bool isShown = false) {
        PhysicsOverlay& overlay = overlays.add(kind, bodyOverlay(kind, &overlays.contacts), isShown);
        host.commands.addToggle(
            menu, command, [&overlays, &overlay] { return overlays.shows(overlay); },
            [&overlays, &overlay, &host](bool on) {
                overlays.setShown(overlay, on);
                host.viewport.redraw();
            });
    };
    addToggle(menu, host, {.id = "overlay.colliders", .text = "&Colliders", .keys = "Shift+C"},
              host.viewport.overlays().colliders);
    add({.id = "overlay.bounds", .text = "&Bounds", .tip = "The box around each body, along its world's axes"}, Bounds);
    add({.id = "overlay.triggers", .text = "&Triggers", .tip = "Hidden ones too, lit while something is inside"},
        Triggers, true);
    add({.id = "overlay.joints", .text = "&Joints", .tip = "With their axes and limits"}, Joints, true);
    add({.id = "overlay.contacts", .text = "Co&ntacts", .tip = "With their normals and impulses. Click one to list it"},
        Contacts);
    add({.id = "overlay.velocities", .text = "&Velocities"}, Velocities);
    add({.id = "overlay.centres_of_mass", .text = "Centres o&f Mass"}, Centres);
    add({.id = "overlay.inertia_boxes",
         .text = "Inertia Bo&xes",
         .tip = "The solid box that would move as each body does, around its centre of mass"},
        Inertia);
    add({.id = "overlay.grounded_characters",
         .text = "Groun&ded Characters",
         .tip = "Whether each character is on the ground"},
        Grounded);
    add({.id = "overlay.trails", .text = "T&rails", .tip = "Where each body has just been"}, Trails);
}

void addColorChoices(QMenu& menu, FeatureHost& host, PhysicsOverlays& overlays) {
    for (const auto& [id, text, choice] : {std::tuple("overlay.by_material", "By &Material", ColorBy::Material),
                                           {"overlay.by_world", "By &World", ColorBy::World},
                                           {"overlay.by_layer", "By &Layer", ColorBy::Layer},
                                           {"overlay.by_sleep", "By &Sleep", ColorBy::Sleep},
                                           {"overlay.by_speed", "By S&peed", ColorBy::Speed}})
        host.commands.addToggle(
            menu, {.id = id, .text = text}, [&overlays, by = choice] { return overlays.colorBy == by; },
            [&overlays, &host, by = choice](bool on) {
                overlays.colorBy = on ? by : ColorBy::Material;
                host.viewport.redraw();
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

void addComparisonCommands(QMenu& menu, FeatureHost& host, Comparisons& comparisons) {
    host.commands.addToggle(
        menu,
        {.id = "overlay.compare_edits",
         .text = "&What Did My Edit Change?",
         .keys = "Shift+D",
         .tip = "The previous run as a ghost, and on the timeline the first step that differs"},
        [&] { return comparisons.showsEdits(); },
        [&](bool on) {
            QSettings().setValue(showsEditsSetting, on);
            comparisons.setShowsEdits(on);
        });
    host.commands.addToggle(
        menu,
        {.id = "overlay.hold_baseline",
         .text = "&Hold This Run as the Baseline",
         .tip = "Compare with it, whatever is edited from now on"},
        [&] { return comparisons.holdsBaseline(); }, [&](bool on) { comparisons.setHoldsBaseline(on); });
    host.commands.addToggle(
        menu,
        {.id = "overlay.two_worlds",
         .text = "&Overlay Two Worlds",
         .tip = "One world as a ghost in another. Select both first, or choose them on the timeline",
         .isEnabled = [&] { return comparisons.comparableWorlds().size() >= 2; }},
        [&] { return comparisons.mode() == Comparisons::Mode::Worlds; },
        [&](bool on) {
            comparisons.setWorlds(on ? std::optional(worldsToOverlay(host.workspace, comparisons)) : std::nullopt);
        });
}

} // namespace

PhysicsOverlays& addOverlays(FeatureHost& host) {
    addSceneToggles(host);
    auto& comparisons = host.own<Comparisons>(host.workspace);
    auto& overlays = host.own<PhysicsOverlays>();
    const auto ghosts = [&] { return Ghosts{comparisons.all(), comparisons.mode() == Comparisons::Mode::Baseline}; };
    overlays.add(OverlayKind::Ghosts, ghostOverlay(ghosts), true);
    host.viewport.addLayer(overlays);
    host.timeline.addStrip(new DifferenceStrip(host.workspace, host.timeline.axis(), comparisons));

    QObject::connect(&host.workspace, &Workspace::settled, &comparisons, &Comparisons::settle);
    QObject::connect(&comparisons, &Comparisons::changed, &host.viewport, &Viewport::redraw);
    comparisons.setShowsEdits(QSettings().value(showsEditsSetting).toBool());

    QMenu& menu = host.menus.overlays;
    menu.addSeparator();
    addPhysicsToggles(menu, host, overlays);
    addColorChoices(*menu.addMenu("Colo&ur"), host, overlays);
    menu.addSeparator();
    addComparisonCommands(menu, host, comparisons);
    return overlays;
}

} // namespace orrery
