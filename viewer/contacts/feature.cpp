#include "viewer/contacts/feature.h"

#include "viewer/contacts/contact_layer.h"
#include "viewer/contacts/contact_panel.h"

#include <QDockWidget>

namespace orrery {

void addContacts(FeatureHost& host, PhysicsOverlays& overlays, const ShowPlot& showPlot) {
    Commands& commands = host.commands;
    Navigator& navigator = host.viewport.navigator();
    auto& watch = host.own<ContactWatch>(host.workspace, overlays.contacts);
    auto& layer = host.own<ContactLayer>(watch, overlays);
    host.viewport.addLayer(layer);

    QMenu& menu = *host.menus.physics.addMenu("C&ontacts");
    const auto hasPair = [&watch] { return watch.pinned() || !watch.rows().empty(); };
    const auto isFollowed = [&] { return watch.pinned() && navigator.followed() == watch.movers(); };
    QAction* pin = commands.addToggle(
        menu,
        {.id = "contacts.pin",
         .text = "&Pin Pair",
         .icon = "pin",
         .tip = "List and mark the contacts of the chosen row's two bodies, whatever is selected",
         .buttonText = "Pin",
         .isEnabled = hasPair},
        [&watch] { return watch.pinned().has_value(); },
        [&watch, &navigator, isFollowed](bool on) {
            if (isFollowed())
                navigator.follow({});
            watch.setPinned(on);
        });
    QAction* follow = commands.addToggle(menu,
                                         {.id = "contacts.follow",
                                          .text = "&Follow Pair",
                                          .icon = "camera",
                                          .tip = "Pin it, and move the view with it",
                                          .buttonText = "Follow",
                                          .isEnabled = hasPair},
                                         isFollowed, [&](bool on) {
                                             watch.setPinned(true);
                                             navigator.follow(on ? watch.movers() : std::vector<Path>());
                                         });
    QAction* plot = commands.add(menu,
                                 {.id = "contacts.plot",
                                  .text = "P&lot Pair's Force",
                                  .icon = "plot",
                                  .tip = "The force between the two at every step",
                                  .buttonText = "Plot",
                                  .isEnabled = hasPair},
                                 [&watch, showPlot] {
                                     if (const auto pair = watch.pair()) {
                                         Plotted plotted(Quantity::PairForce);
                                         plotted.pair = *pair;
                                         plotted.name = watch.nameOf(*pair);
                                         showPlot(plotted);
                                     }
                                 });
    // The rows change with every frame that plays, but the commands seldom do.
    const auto followState = [&commands, &watch, hasPair, isFollowed, seen = std::make_shared<std::array<bool, 3>>()] {
        if (const std::array now{hasPair(), watch.pinned().has_value(), isFollowed()}; std::exchange(*seen, now) != now)
            commands.refresh();
    };
    QObject::connect(&watch, &ContactWatch::changed, &layer, followState);
    QObject::connect(&navigator, &Navigator::changed, &layer, followState);

    auto* panel = new ContactPanel(watch, {pin, follow, plot});
    QDockWidget& dock = host.addBesideInspector("panel.contacts", "Contacts", panel);
    QObject::connect(&dock, &QDockWidget::visibilityChanged, panel, &ContactPanel::setInSight);
    QObject::connect(&layer, &ContactLayer::clicked, &dock, [&dock] { bringForward(dock); });
    menu.insertAction(pin, commands.add(menu,
                                        {.id = "contacts.show",
                                         .text = "&Show Contacts",
                                         .keys = "Shift+K",
                                         .icon = "event_contact_begin",
                                         .tip = "What touches the selection, how hard, and whether it slides"},
                                        [&dock] { bringForward(dock); }));
}

} // namespace orrery
