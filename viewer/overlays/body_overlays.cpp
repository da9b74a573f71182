#include "engine/core/primitive_meshes.h"
#include "engine/core/text.h"
#include "viewer/overlays/physics_overlay.h"
#include "viewer/overlays/shown_bodies.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/timeline/time_axis.h"
#include "viewer/viewport/drawing.h"
#include "viewer/viewport/marks.h"

#include <QPainter>

#include <utility>

namespace orrery {
namespace {

using Mark = Legend::Mark;

constexpr std::size_t mostBounds = 400;
constexpr std::size_t mostMarks = 200;
constexpr std::size_t mostLabels = 12;

bool isSimulated(const BodyDef& body) {
    return body.slot != noIndex;
}

bool canMove(const BodyDef& body) {
    return isSimulated(body) || body.properties.type == BodyType::Kinematic;
}

/// Along the axes of its root. Tight but for meshes, whose vertices are too many to read at every frame.
Bounds boundsInRoot(const ShownBody& body) {
    const Pose pose = body.world.root.inverse() * body.pose;
    Bounds bounds;
    for (const ColliderPart& part : body.collider->parts)
        bounds.add(part.shape.type == ShapeType::Mesh ? transformed(part.shape.mesh->bounds(), part.meshPlacement(pose))
                                                      : part.shape.boundsAt({pose * part.pose}));
    return bounds;
}

class BoundsOverlay final : public PhysicsOverlay {
    void decorate(Picture& picture, Legend& legend) override {
        static const Shape box{ShapeType::Box, primitive::box()};
        std::vector<ShownBody> bodies = shownBodies(picture);
        legend.add(Mark::Line, overlayColors().bounds, "Bounds");
        keepNearest(bodies, mostBounds, picture, "Bounds", legend);
        for (const ShownBody& body : bodies)
            if (const Bounds bounds = boundsInRoot(body); !bounds.isEmpty())
                picture.figures.push_back(
                    {box, Placement{body.world.root}.child({.position = bounds.centre(), .scale = bounds.size()}),
                     Vec4f(0), toRgba(overlayColors().bounds, 0.8)});
    }
};

class VelocityOverlay final : public PhysicsOverlay {
    static constexpr double secondsAhead = 0.25;

    void paint(QPainter& painter, const Picture& picture, Legend& legend) override {
        const View& view = picture.view;
        const double speedPerPixel = view.metresPerPixel(view.focus) / secondsAhead;
        const double sample = roundStep(22 * speedPerPixel);
        legend.add(Mark::Arrow, overlayColors().velocity, toQt(fmt::format("Velocity of {} m/s", formatNumber(sample))),
                   sample / speedPerPixel);

        std::vector<ShownBody> bodies = shownBodies(picture, canMove);
        std::erase_if(bodies, [&](const ShownBody& body) {
            return length(body.velocity()) * secondsAhead < 3 * pixelAt(view, body.pose.position);
        });
        keepNearest(bodies, mostMarks, picture, "Velocities", legend);
        for (const ShownBody& body : bodies)
            drawSceneArrow(painter, view, body.centre(), body.centre() + secondsAhead * body.velocity(),
                           overlayColors().velocity);
    }
};

class GroundedOverlay final : public PhysicsOverlay {
    void paint(QPainter& painter, const Picture& picture, Legend& legend) override {
        std::vector<ShownBody> bodies = shownBodies(picture, isSimulated);
        std::erase_if(bodies, [](const ShownBody& body) { return !body.state || body.type() != BodyType::Character; });
        if (bodies.empty())
            return legend.addNote("No characters");
        legend.add(Mark::Dot, overlayColors().active, "Character on the ground");
        legend.add(Mark::Dot, theme().error, "Character in the air");
        keepNearest(bodies, mostMarks, picture, "Characters", legend);
        for (const ShownBody& body : bodies) {
            const Vec3 feet = feetOf(body);
            const QColor color = body.state->grounded ? overlayColors().active : theme().error;
            if (const auto pixel = picture.view.project(feet))
                drawDot(painter, *pixel, 5, color);
            if (bodies.size() <= mostLabels)
                legend.addLabel(feet, {0, 18}, body.state->grounded ? "grounded" : "in the air", color);
        }
    }

    static Vec3 feetOf(const ShownBody& body) {
        const Bounds bounds = boundsInRoot(body);
        if (bounds.isEmpty())
            return body.pose.position;
        const Vec3 gravity = body.world.def().gravity.at(body.world.time);
        const Vec3 down = gravity == Vec3(0) ? Vec3(0, -1, 0) : normalize(gravity);
        return body.world.root.apply(bounds.centre() + down * bounds.size() / 2.0);
    }
};

class TrailOverlay final : public PhysicsOverlay {
    static constexpr double seconds = 1.5;
    static constexpr double samples = 45;

    struct Sample {
        std::shared_ptr<const Frame> frame;
        double opacity = 1;
    };

    void decorate(Picture& picture, Legend& legend) override {
        std::map<std::size_t, std::vector<Sample>> pasts; // By world.
        for (const ShownWorld& world : shownWorlds(picture))
            pasts[world.index] = pastOf(world);
        std::vector<ShownBody> bodies = shownBodies(picture, isSimulated);
        std::erase_if(bodies, [&](const ShownBody& body) {
            return !body.state || std::ranges::none_of(pasts[body.world.index], [&](const Sample& sample) {
                const auto& was = (*sample.frame)[body.def->slot];
                return was && distance(was->pose.position, body.state->pose.position) > 1e-3;
            });
        });
        legend.add(Mark::Line, theme().simulated, toQt(fmt::format("Trail of the last {} s", seconds)));
        keepNearest(bodies, mostMarks, picture, "Trails", legend);
        for (const ShownBody& body : bodies) {
            Vec3 later = body.centre();
            for (const auto& [frame, opacity] : pasts[body.world.index]) {
                const auto& was = (*frame)[body.def->slot];
                if (!was)
                    break;
                const Vec3 point = body.world.root.apply(was->pose.apply(body.collider->mass.centre));
                picture.strokes.push_back({point, std::exchange(later, point), toRgba(theme().simulated, opacity)});
            }
        }
    }

    /// Latest first, and at the same steps wherever the playhead is, so that a trail does not shimmer.
    static std::vector<Sample> pastOf(const ShownWorld& world) {
        const WorldDef& def = *world.played->def;
        const std::int64_t stride = std::max(def.firstStepFrom(seconds / samples), std::int64_t{1});
        std::vector<Sample> past;
        for (std::int64_t step = world.step / stride * stride; step >= 0; step -= stride) {
            const double age = (world.time - def.timeOf(step)) / seconds;
            auto frame = world.played->run->recording().frame(step);
            if (age > 1 || !frame)
                break;
            past.push_back({std::move(frame), 1 - age * age});
        }
        return past;
    }
};

} // namespace

std::unique_ptr<PhysicsOverlay> boundsOverlay() {
    return std::make_unique<BoundsOverlay>();
}

std::unique_ptr<PhysicsOverlay> velocityOverlay() {
    return std::make_unique<VelocityOverlay>();
}

std::unique_ptr<PhysicsOverlay> groundedOverlay() {
    return std::make_unique<GroundedOverlay>();
}

std::unique_ptr<PhysicsOverlay> trailOverlay() {
    return std::make_unique<TrailOverlay>();
}

} // namespace orrery
