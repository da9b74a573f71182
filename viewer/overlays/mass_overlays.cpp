#include "engine/analysis/principal_inertia.h"
#include "engine/core/text.h"
#include "viewer/overlays/physics_overlay.h"
#include "viewer/overlays/shown_bodies.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/viewport/drawing.h"
#include "viewer/viewport/marks.h"

#include <QPainter>

namespace orrery {
namespace {

constexpr std::size_t mostMasses = 200;
constexpr std::size_t mostMassLabels = 12;

std::vector<ShownBody> nearestDynamicBodies(const Picture& picture, const QString& name, Legend& legend) {
    std::vector<ShownBody> bodies = shownBodies(picture, [](const BodyDef& body) { return body.slot != noIndex; });
    std::erase_if(bodies, [](const ShownBody& body) { return !body.state || body.type() != BodyType::Dynamic; });
    keepNearest(bodies, mostMasses, picture, name, legend);
    return bodies;
}

bool getsMassLabel(const ShownBody& body, const Picture& picture) {
    return picture.outlined.size() <= mostMassLabels && std::ranges::count(picture.outlined, body.occurrence) > 0;
}

void paintCentres(QPainter& painter, const View& view, std::span<const ShownBody> bodies) {
    constexpr int quarter = 90 * 16;
    const double radius = bodies.size() > 50 ? 3.5 : 5.5;
    for (const ShownBody& body : bodies) {
        const auto centre = view.project(body.centre());
        if (!centre)
            continue;
        drawDot(painter, *centre, radius, Qt::white);
        painter.setPen(Qt::NoPen);
        painter.setBrush(Qt::black);
        for (const int start : {0, 2 * quarter})
            painter.drawPie(QRectF(toQt(*centre - radius), toQt(*centre + radius)), start, quarter);
    }
}

class CentreOfMassOverlay final : public PhysicsOverlay {
    void paint(QPainter& painter, const Picture& picture, Legend& legend) override {
        legend.add(Legend::Mark::Dot, Qt::white, "Centre of mass");
        const std::vector<ShownBody> bodies = nearestDynamicBodies(picture, "Centres of mass", legend);
        paintCentres(painter, picture.view, bodies);
        for (const ShownBody& body : bodies)
            if (getsMassLabel(body, picture))
                legend.addLabel(body.centre(), {0, 20},
                                toQt(formatNumber(body.def->massWith(*body.collider), 3)) + " kg", theme().text);
    }
};

/// It paints over the bodies, since a box is mostly inside its own.
class InertiaOverlay final : public PhysicsOverlay {
    void paint(QPainter& painter, const Picture& picture, Legend& legend) override {
        legend.add(Legend::Mark::Line, overlayColors().inertia, "Box of the same mass and inertia");
        const std::vector<ShownBody> bodies = nearestDynamicBodies(picture, "Inertia boxes", legend);
        bool areAllPossible = true;
        for (const ShownBody& body : bodies) {
            const auto inertia = PrincipalInertia::of(body.collider->mass.inertia);
            const bool isPossible = body.world.def().isFlat || (inertia.isPositive() && inertia.formsATriangle());
            const QColor color = isPossible ? overlayColors().inertia : theme().error;
            areAllPossible &= isPossible;
            painter.setPen(QPen(color, 1.4));
            paintBox(painter, picture.view, {body.centre(), body.pose.rotation * inertia.axes}, inertia.boxSize(1));
            if (const Vec3 moments = inertia.moments * body.def->massWith(*body.collider); getsMassLabel(body, picture))
                legend.addLabel(body.centre(), {0, -20},
                                toQt(fmt::format("{:.3g}, {:.3g}, {:.3g} kg·m²", moments.x, moments.y, moments.z)),
                                color);
        }
        if (!areAllPossible)
            legend.add(Legend::Mark::Line, theme().error, "Impossible inertia");
        paintCentres(painter, picture.view, bodies);
    }

    static void paintBox(QPainter& painter, const View& view, const Pose& middle, const Vec3& size) {
        const auto corner = [&](int bits) {
            return middle.apply((Vec3(bits & 1, bits >> 1 & 1, bits >> 2) - 0.5) * size);
        };
        for (int from = 0; from < 8; ++from)
            for (const int along : {1, 2, 4})
                if ((from & along) == 0)
                    drawSegment(painter, view, corner(from), corner(from | along));
    }
};

} // namespace

std::unique_ptr<PhysicsOverlay> centreOfMassOverlay() {
    return std::make_unique<CentreOfMassOverlay>();
}

std::unique_ptr<PhysicsOverlay> inertiaOverlay() {
    return std::make_unique<InertiaOverlay>();
}

} // namespace orrery
