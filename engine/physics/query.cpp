#include "engine/physics/query.h"

#include "engine/core/primitive_meshes.h"
#include "engine/physics/query_geometry.h"

#include <algorithm>
#include <stdexcept>

namespace orrery {
namespace {

using Form = QueryTraits::Form;
using Motion = QueryTraits::Motion;

constexpr std::array<QueryTraits, 11> kinds{{
    {"raycast", Form::Point, Motion::Direction},
    {"raycast-all", Form::Point, Motion::Direction, true},
    {"linecast", Form::Point, Motion::Line},
    {"linecast-all", Form::Point, Motion::Line, true},
    {"sphere-cast", Form::Sphere, Motion::Direction},
    {"capsule-cast", Form::Capsule, Motion::Direction},
    {"box-cast", Form::Box, Motion::Direction},
    {"sphere-test-all", Form::Sphere, Motion::Still, true},
    {"overlap-box", Form::Box, Motion::Still, true},
    {"check-sphere", Form::Sphere, Motion::Still},
    {"check-box", Form::Box, Motion::Still},
}};

/// A hit at the very end of the reach counts, whichever way it is rounded.
constexpr double reachSlack = 1e-9;

Status checkSizes(std::string_view name, const Vec3& sizes) {
    constexpr double largestSize = 1e9;
    if (!isFinite(sizes) || smallest(sizes) < 0 || largest(sizes) > largestSize)
        return fail("a query's {} must be from 0 to {:.0f} m", name, largestSize);
    return {};
}

Status checkVolume(const Query& query, Form form) {
    if (form == Form::Sphere || form == Form::Capsule)
        ORRERY_TRY(checkSizes("radius", Vec3(query.radius)));
    if (form == Form::Capsule)
        ORRERY_TRY(checkSizes("half height", Vec3(query.halfHeight)));
    if (form == Form::Box)
        ORRERY_TRY(checkSizes("half extents", query.halfExtents));
    if (form > Form::Sphere && !std::isnormal(length(query.rotation)))
        return fail("a query's rotation must be finite and not zero");
    return {};
}

Shape shapeOf(const Query& query, Form form) {
    const Vec3 width(2 * query.radius);
    if (form == Form::Box)
        return {ShapeType::Box, primitive::box(), 2.0 * query.halfExtents};
    if (form == Form::Sphere)
        return {ShapeType::Sphere, primitive::sphere(), width};
    // A capsule's mesh is measured in widths, so one without any is a cylinder.
    if (query.radius <= 1e-7 * query.halfHeight)
        return {ShapeType::Cylinder, primitive::cylinder(), width + Vec3(0, 2 * query.halfHeight, 0)};
    return {ShapeType::Capsule, primitive::capsule(1 + query.halfHeight / query.radius), width};
}

std::optional<SkipReason> whyFiltered(const QueryTarget& target, const Query& query) {
    using enum QueryTarget::Role;
    if (!target.isInWorld)
        return SkipReason::OtherWorld;
    if (target.role == Trigger)
        return SkipReason::Trigger;
    if (target.role == Character)
        return SkipReason::Character;
    if (target.role == Terrain && !traitsOf(query.kind).isCast())
        return SkipReason::Terrain;
    if (!query.layers.contains(target.layer))
        return SkipReason::LayerMask;
    return std::nullopt;
}

struct Candidate {
    double earliest = 0;
    std::size_t target = 0;

    auto operator<=>(const Candidate&) const = default;
};

std::vector<Candidate> candidatesOf(std::span<const QueryTarget> targets, const QueryGeometry& geometry) {
    std::vector<Candidate> candidates;
    for (std::size_t index = 0; index < targets.size(); ++index)
        if (const auto earliest = geometry.earliest(targets[index].shape))
            candidates.push_back({*earliest, index});
    std::ranges::sort(candidates);
    return candidates;
}

void putInOrder(QueryResult& result, bool listsAll, double reach) {
    const auto order = [](const auto& row) { return std::pair(row.distance, row.target); };
    std::ranges::sort(result.hits, {}, order);
    std::ranges::sort(result.skipped, {}, order);
    if (result.hits.empty())
        return;
    if (!listsAll)
        result.hits.resize(1);
    std::erase_if(result.skipped, [&](const Skipped& row) {
        return listsAll ? row.distance > reach && row.reason != SkipReason::TooFar
                        : row.distance > result.hits.front().distance;
    });
}

} // namespace

std::span<const QueryTraits> queryKinds() {
    return kinds;
}

const QueryTraits& traitsOf(QueryKind kind) {
    return kinds[static_cast<std::size_t>(kind)];
}

Result<Course> courseOf(const Query& query) {
    const QueryTraits& traits = traitsOf(query.kind);
    if (!isFinite(query.origin))
        return fail("a query's origin must be finite");
    ORRERY_TRY(checkVolume(query, traits.form));
    if (!traits.isCast())
        return Course{{query.origin, {0, -1, 0}}};

    const bool isLine = traits.motion == Motion::Line;
    const Vec3 way = isLine ? query.end - query.origin : query.direction;
    if (!isFinite(way) || way == Vec3(0))
        return isLine ? fail("a query's end must be finite and away from its origin, to give it a direction")
                      : fail("a query's direction must be finite and not zero");
    if (!isLine && !(query.maxDistance >= 0))
        return fail("a query's maximum distance must not be negative");
    const Vec3 direction = normalize(way / largest(abs(way)));
    return Course{{query.origin, direction}, isLine ? dot(way, direction) : query.maxDistance};
}

std::shared_ptr<const Collider> volumeOf(const Query& query) {
    const Form form = traitsOf(query.kind).form;
    if (form == Form::Point)
        return nullptr;
    const Shape shape = shapeOf(query, form);
    return std::make_shared<const Collider>(Collider{.parts = {{shape}}, .bounds = shape.boundsAt({})});
}

std::string_view nameOf(SkipReason reason) {
    constexpr std::array<std::string_view, 9> names{"other_world", "trigger",     "character",
                                                    "terrain",     "layer_mask",  "started_inside",
                                                    "too_far",     "no_collider", "not_reported"};
    return names[static_cast<std::size_t>(reason)];
}

Result<QueryResult> runQuery(std::span<const QueryTarget> targets, const Query& query, Explain explain) try {
    const auto course = courseOf(query);
    ORRERY_TRY(course);
    const QueryTraits& traits = traitsOf(query.kind);
    const QueryGeometry geometry(query, *course);
    const double reach = traits.isCast() ? course->length + reachSlack : infinity;
    const bool explains = explain == Explain::Yes;

    QueryResult result;
    double nearest = infinity;
    for (const auto& [earliest, index] : candidatesOf(targets, geometry)) {
        const QueryTarget& target = targets[index];
        const auto filter = whyFiltered(target, query);
        const bool mattersBeyondReach = explains && (!filter || filter == SkipReason::LayerMask);
        const double limit = std::min(nearest + reachSlack, mattersBeyondReach ? infinity : reach);
        if (earliest > limit || (filter && !explains))
            continue;
        const auto meeting = geometry.meet(target.shape, limit);
        if (!meeting)
            continue;
        const auto& [distance, point, normal] = meeting->touch;
        if (!filter && !meeting->isInside && distance <= reach) {
            result.hits.push_back(
                {index, target.role == QueryTarget::Role::Terrain, point, normal, distance, target.layer});
            nearest = traits.listsAll ? infinity : std::min(nearest, distance);
        } else if (explains) {
            const SkipReason reason = meeting->isInside ? SkipReason::StartedInside : SkipReason::TooFar;
            result.skipped.push_back({index, filter.value_or(reason), distance, noIndex, target.layer});
        }
    }
    putInOrder(result, traits.listsAll, reach);
    return result;
} catch (const std::range_error& error) {
    return fail("the query is too large or too far away: {}", error.what());
}

} // namespace orrery
