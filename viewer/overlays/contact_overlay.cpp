#include "viewer/overlays/contact_feed.h"
#include "viewer/overlays/physics_overlay.h"
#include "viewer/overlays/shown_bodies.h"
#include "viewer/qt_text.h"
#include "viewer/timeline/time_axis.h"
#include "viewer/viewport/drawing.h"
#include "viewer/viewport/marks.h"

#include <QPainter>

#include <utility>

namespace orrery {
namespace {

/// More contacts than this get shorter arrows.
constexpr std::size_t mostContactsAtFullSize = 40;
constexpr double normalPixels = 13;

struct ShownContact {
    Vec3 point; // These two are in scene space.
    Vec3 normal;
    double impulse = 0;
    bool isSelected = false;
};

class ContactOverlay final : public PhysicsOverlay {
public:
    explicit ContactOverlay(ContactFeed* shared)
        : own_(shared ? nullptr : std::make_unique<ContactFeed>(ContactFeed::Pace::AtOnce)),
          feed_(shared ? *shared : *own_) {}

    void paint(QPainter& painter, const Picture& picture, Legend& legend) override {
        const std::vector<ShownWorld> worlds = worldsWithContacts(picture);
        const bool areCurrent = feed_.want(worlds);
        std::vector<ShownContact> contacts = contactsOn(picture, worlds);
        if (contacts.empty())
            return legend.addNote(areCurrent ? "No contacts in view" : "Finding contacts…");
        const std::size_t all = contacts.size();
        std::ranges::stable_sort(contacts, std::greater(), [](const ShownContact& contact) {
            return std::pair(contact.isSelected, contact.impulse);
        });
        contacts.resize(std::min(all, mostContactsDrawn));
        painter.setOpacity(areCurrent ? 1 : 0.5);
        paintContacts(painter, picture.view, contacts, legend);
        legend.addLimit("Contacts: the strongest", contacts.size(), all);
        if (!areCurrent)
            legend.addNote("Contacts lag behind the playhead");
    }

    void rest() override { feed_.rest(); }

private:
    /// A normal points at the selected body of its pair, else at one that physics moves, else upwards.
    std::vector<ShownContact> contactsOn(const Picture& picture, const std::vector<ShownWorld>& worlds) const {
        const SelectedOccurrences selected(picture);
        std::vector<ShownContact> contacts;
        for (const ShownWorld& world : worlds) {
            const WorldDef& def = *world.played->def;
            const ContactFeed::Found* found = feed_.of(world);
            if (!found)
                continue;
            const auto interestIn = [&](std::size_t body) {
                return std::pair(selected.contains(world.played->bodies[body]), def.bodies[body].slot != noIndex);
            };
            for (const Contact& contact : found->contacts) {
                const Vec3 point = world.root.apply(contact.point);
                if (!isOnScreen(picture.view, point))
                    continue;
                const auto a = interestIn(contact.a);
                const auto b = interestIn(contact.b);
                const bool pointsAtB = a == b ? contact.normal.y < 0 : a < b;
                contacts.push_back({point, world.root.rotation * (pointsAtB ? -contact.normal : contact.normal),
                                    contact.impulse, a.first || b.first});
            }
        }
        return contacts;
    }

    static void paintContacts(QPainter& painter, const View& view, std::span<const ShownContact> contacts,
                              Legend& legend) {
        const OverlayColors& colors = overlayColors();
        const double strongest = std::ranges::max(contacts, {}, &ShownContact::impulse).impulse;
        const double longestPixels = contacts.size() <= mostContactsAtFullSize ? 60 : 26;
        const double longest = roundStep(std::max(strongest, 1e-9));
        legend.add(Legend::Mark::Line, colors.normal, "Contact normal");
        if (strongest > 0)
            legend.add(Legend::Mark::Arrow, colors.contact, toQt(fmt::format("Impulse of {:g} N·s", longest)),
                       longestPixels);
        for (const auto& [point, normal, impulse, isSelected] : contacts) {
            const Vec3 pixelAlong = normal * pixelAt(view, point);
            painter.setPen(QPen(colors.normal, 1));
            drawSegment(painter, view, point, point + normalPixels * pixelAlong);
            drawSceneArrow(painter, view, point, point + longestPixels * impulse / longest * pixelAlong,
                           colors.contact);
            if (const auto pixel = view.project(point))
                drawDot(painter, *pixel, 2.5, colors.contact);
        }
    }

    std::unique_ptr<ContactFeed> own_;
    ContactFeed& feed_;
};

} // namespace

std::unique_ptr<PhysicsOverlay> contactOverlay(ContactFeed* feed) {
    return std::make_unique<ContactOverlay>(feed);
}

} // namespace orrery
