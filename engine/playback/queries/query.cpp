#include "engine/playback/queries/query.h"

#include "engine/geometry/placed_part.h"
#include "engine/physics/query_geometry.h"
#include "engine/plan/body_parts.h"
#include "engine/playback/queries/target.h"
#include "engine/timeline/surfaces.h"

#include <algorithm>

namespace orrery {
namespace {

Status checkReady(const Moment& moment, std::size_t world) {
    for (std::size_t index = 0; index < moment.worlds.size(); ++index)
        if (!moment.worlds[index].ready && (world == noIndex || world == index))
            return fail(moment.playback->failureOf(index).value_or(
                Error{fmt::format("world {} is not simulated this far yet", moment.playback->nameOf(index))}));
    return {};
}

/// A surface as a collider. Closed primitives are solid.
Collider colliderLike(const Shape& shape, const Placement& placement) {
    const bool isHollow = shape.type == ShapeType::Mesh || shape.type == ShapeType::Torus;
    const auto part = placedPart(shape, {.stretch = placement.stretch}, !isHollow);
    if (!part)
        return {};
    return {.parts = {*part}, .bounds = transformed(part->shape.mesh->bounds(), part->meshPlacement())};
}

/// One query of one moment.
class Inquiry {
public:
    Inquiry(const Moment& moment, const Query& query, const Course& course, std::size_t world)
        : moment_(moment), playback_(*moment.playback), query_(query), course_(course), geometry_(query, course),
          world_(world) {
        if (world == noIndex || !playback_.worlds[world].def->isFlat)
            return;
        const Vec3 axis = moment.tableau.placementOf(playback_.worlds[world].root).pose.rotation * unitAxis(2);
        if (!traitsOf(query.kind).isCast() || std::abs(dot(course.line.direction, axis)) < 1e-6)
            depthAxis_ = axis;
    }

    Result<QueryResult> ofBodies(Explain explain) const {
        std::vector<QueryTarget> targets;
        std::vector<std::size_t> occurrences;
        for (std::size_t world = 0; world < playback_.worlds.size(); ++world) {
            const bool isAsked = world_ == noIndex || world == world_;
            const PlayedWorld& played = playback_.worlds[world];
            const auto& colliders = moment_.worlds[world].colliders;
            if (!colliders || (!isAsked && explain == Explain::No))
                continue;
            for (std::size_t body = 0; body < played.bodies.size(); ++body) {
                const std::size_t occurrence = played.bodies[body];
                const Collider& collider = *(*colliders)[body];
                if (!depthAxis_ &&
                    geometry_.passesFarFrom(collider, moment_.tableau.placements[occurrence].pose.position))
                    continue;
                const PosedCollider shape = posed(collider, occurrence);
                if (!geometry_.earliest(shape))
                    continue;
                QueryTarget& target = targets.emplace_back(targetOf(moment_, occurrence));
                target.shape.pose = shape.pose;
                target.isInWorld = isAsked;
                occurrences.push_back(occurrence);
            }
        }
        auto result = runQuery(targets, query_, explain);
        ORRERY_TRY(result);
        for (Hit& hit : result->hits)
            hit.target = occurrences[hit.target];
        for (Skipped& skipped : result->skipped)
            skipped.target = occurrences[skipped.target];
        return result;
    }

    /// Adds what is drawn in the query's way and has no collider there.
    void addUncovered(QueryResult& result) const {
        const QueryTraits& traits = traitsOf(query_.kind);
        double limit = traits.isCast() ? course_.length : infinity;
        if (!traits.listsAll && !result.hits.empty())
            limit = result.hits.front().distance;

        std::vector<bool> isListed(playback_.occurrences().size());
        for (const Hit& hit : result.hits)
            isListed[hit.target] = true;
        for (const Skipped& skipped : result.skipped)
            isListed[skipped.target] = true;

        for (const Surface& surface : playback_.timeline->surfaces()) {
            const std::size_t occurrence = surface.occurrence;
            if (isListed[occurrence] || !moment_.tableau.appearances[occurrence].visible || !mayMeet(surface, limit))
                continue;
            const std::size_t body = coveringBody(playback_.occurrences(), occurrence);
            const Collider* collider = body == noIndex ? nullptr : moment_.colliderOf(body);
            // Terrain is its own collider, and so is any body that the query meets about there.
            if (collider && (collider->voxels || isListed[body] || meets(posed(*collider, body), limit + 1e-4)))
                continue;
            if (const auto distance = distanceTo(surface, limit); distance && *distance <= limit) {
                result.skipped.push_back({occurrence, SkipReason::NoCollider, *distance, collider ? body : noIndex});
                isListed[occurrence] = occurrence != body;
            }
        }
        std::ranges::stable_sort(result.skipped, {}, &Skipped::distance);
    }

private:
    /// What brings a point of an occurrence into the plane of a query that ignores depth.
    Vec3 shiftOf(std::size_t occurrence, const Vec3& point) const {
        if (!depthAxis_ || (playback_.worldOf(occurrence) != world_ && playback_.bodyDefOf(occurrence)))
            return Vec3(0);
        return *depthAxis_ * dot(query_.origin - point, *depthAxis_);
    }

    PosedCollider posed(const Collider& collider, std::size_t occurrence) const {
        Pose pose = moment_.tableau.placements[occurrence].pose;
        if (depthAxis_ && !collider.parts.empty())
            pose.position += shiftOf(occurrence, pose.apply(collider.bounds.centre()));
        return {&collider, pose};
    }

    bool meets(const PosedCollider& shape, double limit) const {
        const auto earliest = geometry_.earliest(shape);
        return earliest && *earliest <= limit && geometry_.meet(shape, limit);
    }

    bool mayMeet(const Surface& surface, double limit) const {
        const Bounds bounds = roughBounds(moment_.tableau, surface);
        const auto earliest =
            geometry_.earliest(bounds.centre() + shiftOf(surface.occurrence, bounds.centre()), bounds.radius());
        return earliest && *earliest <= limit;
    }

    std::optional<double> distanceTo(const Surface& surface, double limit) const {
        const Placement& placement = moment_.tableau.placements[surface.occurrence];
        const Shape& shape = moment_.tableau.shapeOf(surface);
        const Placement frame = shape.meshPlacement(placement);
        if (frame.isFlat())
            return std::nullopt;
        if (traitsOf(query_.kind).form == QueryTraits::Form::Point) {
            const Vec3 shift = shiftOf(surface.occurrence, frame.apply(shape.mesh->bounds().centre()));
            const auto hit = shape.mesh->intersect(frame.toLocal({query_.origin - shift, course_.line.direction}));
            return hit ? std::optional(hit->distance) : std::nullopt;
        }
        const Collider drawn = colliderLike(shape, placement);
        const auto meeting = geometry_.meet(posed(drawn, surface.occurrence), limit);
        return meeting ? std::optional(meeting->touch.distance) : std::nullopt;
    }

    const Moment& moment_;
    const Playback& playback_;
    const Query& query_;
    Course course_;
    QueryGeometry geometry_;
    std::size_t world_;
    std::optional<Vec3> depthAxis_; // Only if the query ignores depth.
};

} // namespace

Result<QueryResult> runQuery(const Moment& moment, const Query& query, std::size_t world, Explain explain) {
    const auto course = courseOf(query);
    ORRERY_TRY(course);
    ORRERY_TRY(checkReady(moment, world));
    const Inquiry inquiry(moment, query, *course, world);
    auto result = inquiry.ofBodies(explain);
    if (result && explain == Explain::Yes)
        inquiry.addUncovered(*result);
    return result;
}

} // namespace orrery
