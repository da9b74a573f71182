#include "viewer/contacts/contact_layer.h"

#include "viewer/contacts/contact_words.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/viewport/drawing.h"
#include "viewer/viewport/marks.h"

#include <QPainter>

namespace orrery {
namespace {

constexpr double clickRadius = 6;

Pose rootOf(const Picture& picture, const ContactWatch::Row& row) {
    return picture.moment->tableau.placementOf(picture.moment->playback->worlds[row.world].root).pose;
}

std::optional<Vec2> pixelOfContact(const Picture& picture, const ContactWatch::Row& row) {
    const Vec3 point = rootOf(picture, row).apply(row.point);
    return isOnScreen(picture.view, point) ? picture.view.project(point) : std::nullopt;
}

} // namespace

ContactLayer::ContactLayer(ContactWatch& watch, const PhysicsOverlays& overlays) : watch_(watch), overlays_(overlays) {
    connect(&watch, &ContactWatch::changed, this, &ViewportLayer::repaintNeeded);
}

void ContactLayer::paint(QPainter& painter, const Picture& picture) {
    const std::vector<ContactWatch::Row>& rows = watch_.rows();
    if (rows.empty())
        return;
    painter.setOpacity(watch_.isCurrent() ? 1 : 0.5);
    for (const ContactWatch::Row& row : rows)
        if (const auto pixel = pixelOfContact(picture, row))
            drawDot(painter, *pixel, 3.5,
                    row.grip == ContactFacts::Grip::Sliding ? theme().keyed : overlayColors().contact);

    const ContactWatch::Row& chosen = rows[static_cast<std::size_t>(watch_.chosenRow())];
    const auto pixel = pixelOfContact(picture, chosen);
    if (!pixel)
        return;
    const Pose root = rootOf(picture, chosen);
    const Vec3 point = root.apply(chosen.point);
    drawSceneArrow(painter, picture.view, point,
                   point + root.rotation * chosen.normal * (36 * pixelAt(picture.view, point)), overlayColors().normal);
    painter.setPen(QPen(theme().text, 1.5));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(toQt(*pixel), 7, 7);
    drawSmallLabel(painter, *pixel + Vec2(4, 0), forceText(chosen.force) + "  ·  " + gripText(chosen), theme().text);
}

bool ContactLayer::click(const Picture& picture, const Vec2& pixel) {
    const auto gapOf = [&](const ContactWatch::Row& row) {
        const auto own = pixelOfContact(picture, row);
        return own ? distance(*own, pixel) : infinity;
    };
    const std::vector<ContactWatch::Row> drawn = drawnContacts(picture);
    const auto nearest = std::ranges::min_element(drawn, {}, gapOf);
    if (nearest == drawn.end() || gapOf(*nearest) > clickRadius)
        return false;
    if (nearest - drawn.begin() >= std::ssize(watch_.rows())) {
        watch_.setPinned(false);
        watch_.workspace().selection().set({watch_.workspace().occurrences().pathOf(nearest->body)});
    }
    watch_.choose(*nearest);
    emit clicked();
    return true;
}

/// The watch's rows come first. Of the others, the body is one that moves.
std::vector<ContactWatch::Row> ContactLayer::drawnContacts(const Picture& picture) const {
    std::vector<ContactWatch::Row> drawn = watch_.rows();
    if (!overlays_.shows(OverlayKind::Contacts))
        return drawn;
    const auto moves = [&](std::size_t body, std::size_t /*partner*/) {
        return picture.moment->playback->occurrences()[body].node->isSimulated();
    };
    for (const ShownWorld& world : worldsWithContacts(picture))
        if (const ContactFeed::Found* found = overlays_.contacts.of(world))
            for (const ContactFacts& facts : describeContacts(*world.played, found->step, found->contacts, moves))
                drawn.push_back({facts, world.index});
    // In a crowd the overlay draws only the strongest, and the rest must not keep a click from their bodies.
    const auto others = drawn.begin() + std::ssize(watch_.rows());
    drawn.erase(std::remove_if(others, drawn.end(),
                               [&](const ContactWatch::Row& row) { return !pixelOfContact(picture, row); }),
                drawn.end());
    std::ranges::stable_sort(std::span(drawn).subspan(watch_.rows().size()), std::greater(), &ContactFacts::force);
    drawn.resize(std::min(drawn.size(), watch_.rows().size() + mostContactsDrawn));
    return drawn;
}

} // namespace orrery
