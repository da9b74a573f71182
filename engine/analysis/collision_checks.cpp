#include "engine/analysis/collision_checks.h"

#include "engine/core/text.h"
#include "engine/geometry/ray.h"

#include <numeric>
#include <ranges>

namespace orrery {
namespace {

/// A body that is still inside an obstacle after this many seconds is stuck there, not through it.
constexpr double longestCrossing = 1;

/// Visits each pair of bounds that meet, once.
void forEachMeeting(std::span<const Bounds> bounds, const auto& visit) {
    std::vector<std::size_t> order(bounds.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](std::size_t index) { return !isFinite(bounds[index].size()); });
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return bounds[index].min.x; });
    for (auto a = order.begin(); a != order.end(); ++a)
        for (auto b = a + 1; b != order.end() && bounds[*b].min.x <= bounds[*a].max.x; ++b)
            if (bounds[*a].meets(bounds[*b]))
                visit(*a, *b);
}

Bounds boundsOf(const Arrangement& world, std::size_t body) {
    return world.bodies[body].type == BodyType::None ? Bounds() : world.shapeOf(body).bounds();
}

/// A centimetre, or a tenth of a smaller body.
double overlapTolerance(const Collider& collider) {
    return std::clamp(smallest(collider.bounds.size()) / 10, touchingGap, 0.01) + 1e-6;
}

} // namespace

void checkOverlaps(const WorldWalk& walk, Findings& findings) {
    const Arrangement now = walk.now();
    std::vector<bool> isNew(walk.bodyCount());
    for (std::size_t body = 0; body < isNew.size(); ++body) {
        const BodyType was = walk.before().bodies[body].type;
        isNew[body] = was != walk.typeOf(body) && (was == BodyType::None || walk.isSimulated(body));
    }
    if (std::find(isNew.begin(), isNew.end(), true) == isNew.end())
        return;
    std::vector<Bounds> bounds;
    for (std::size_t body = 0; body < isNew.size(); ++body)
        bounds.push_back(boundsOf(now, body));

    const auto blame = [&](std::size_t body) { return std::tuple(bool(isNew[body]), walk.isSimulated(body), body); };
    forEachMeeting(bounds, [&](std::size_t body, std::size_t other) {
        if (blame(body) < blame(other))
            std::swap(body, other);
        if (!isNew[body] || findings.has(ProblemKind::Overlap, body) || !walk.canCollide(body, other))
            return;
        const auto touch = penetration(now.shapeOf(body), now.shapeOf(other));
        if (touch && touch->distance > overlapTolerance(walk.colliderOf(walk.isSimulated(body) ? body : other)))
            findings.add({ProblemKind::Overlap, body, other, walk.step(),
                          fmt::format("starts {} inside", formatLength(touch->distance)),
                          "move them apart, or put them on layers that ignore each other"});
    });
}

void TunnellingCheck::check(const WorldWalk& walk, Findings& findings) {
    if (std::ranges::all_of(walk.def().bodies, [](const BodyDef& body) { return body.properties.continuous; }))
        return;
    for (std::size_t body = cores_.size(); body < walk.bodyCount(); ++body)
        cores_.push_back(walk.def().bodies[body].slot == noIndex ? Core() : coreOf(walk.colliderOf(body)));
    findCrossings(walk, findings);
    std::erase_if(crossings_, [&](const Crossing& crossing) { return judge(crossing, walk, findings); });
}

/// That of its thickest part, since the middle of a ring or a cup is outside it.
TunnellingCheck::Core TunnellingCheck::coreOf(const Collider& collider) {
    const auto depthOf = [](const ColliderPart& part) {
        return part.convex ? smallest(abs(part.shape.size())) / 2 : -1;
    };
    const auto thickest = std::ranges::max_element(collider.parts, {}, depthOf);
    if (thickest == collider.parts.end() || !thickest->convex)
        return {};
    const Mesh& mesh = *thickest->shape.mesh;
    Vec3 middle = mesh.bounds().centre();
    if (thickest->shape.type == ShapeType::Mesh)
        middle = std::accumulate(mesh.vertices.begin(), mesh.vertices.end(), Vec3f(0)) / float(mesh.vertices.size());
    return {thickest->meshPlacement().apply(middle), depthOf(*thickest)};
}

Vec3 TunnellingCheck::corePosition(const Arrangement& world, std::size_t body, std::size_t obstacle) const {
    const Vec3 core = world.bodies[body].pose.apply(cores_[body].point);
    return world.shapeOf(obstacle).pose.inverse().apply(world.def.isFlat ? Vec3(core.x, core.y, 0) : core);
}

void TunnellingCheck::findCrossings(const WorldWalk& walk, const Findings& findings) {
    std::vector<double> travel;
    for (std::size_t body = 0; body < walk.bodyCount(); ++body)
        travel.push_back(walk.travelOf(body));
    const auto isAtRisk = [&](std::size_t body, double obstacleTravel) {
        return travel[body] + obstacleTravel > cores_[body].depth && walk.typeOf(body) == BodyType::Dynamic &&
               !findings.has(ProblemKind::Tunnelling, body);
    };
    const double furthest = std::ranges::max(travel);
    if (std::ranges::none_of(std::views::iota(std::size_t{0}, travel.size()),
                             [&](std::size_t body) { return isAtRisk(body, furthest); }))
        return;

    std::vector<Bounds> swept(travel.size());
    for (std::size_t body = 0; body < swept.size(); ++body) {
        if (walk.before().bodies[body].type == BodyType::None || walk.typeOf(body) == BodyType::Character)
            continue;
        swept[body] = boundsOf(walk.now(), body);
        if (travel[body] > 0)
            swept[body].add(boundsOf(walk.before(), body));
    }
    forEachMeeting(swept, [&](std::size_t a, std::size_t b) {
        if (travel[a] < travel[b])
            std::swap(a, b);
        // One report for the pair: about the faster, if it is dynamic.
        if (walk.typeOf(a) != BodyType::Dynamic)
            std::swap(a, b);
        const auto isContinuous = [&](std::size_t body) { return walk.def().bodies[body].properties.continuous; };
        if (isAtRisk(a, travel[b]) && !(isContinuous(a) && isContinuous(b)) && walk.canCollide(a, b))
            addAnyCrossing(walk, a, b);
    });
}

void TunnellingCheck::addAnyCrossing(const WorldWalk& walk, std::size_t body, std::size_t obstacle) {
    const Vec3 from = corePosition(walk.before(), body, obstacle);
    const Vec3 way = corePosition(walk.now(), body, obstacle) - from;
    const double stride = length(way);
    if (stride <= cores_[body].depth)
        return;
    const Line line{from, way / stride};
    if (const auto entry = trace(line, walk.colliderOf(obstacle), {}).entry; entry && entry->distance <= stride)
        crossings_.push_back({body, obstacle, walk.step(), line.at(entry->distance), entry->normal,
                              stride * walk.def().rateAt(walk.step())});
}

bool TunnellingCheck::judge(const Crossing& crossing, const WorldWalk& walk, Findings& findings) const {
    const auto& [body, obstacle, step, point, normal, speed] = crossing;
    const Arrangement now = walk.now();
    if (!walk.canCollide(body, obstacle) || dot(corePosition(now, body, obstacle) - point, normal) >= 0)
        return true;
    if (overlaps(now.shapeOf(body), now.shapeOf(obstacle)))
        return walk.def().timeOf(walk.step() - step) > longestCrossing;
    const bool isContinuous = walk.def().bodies[body].properties.continuous;
    findings.add(
        {ProblemKind::Tunnelling, body, obstacle, step, fmt::format("passes at {} m/s through", formatNumber(speed, 1)),
         walk.def().isCaptured() ? "have the program turn on continuous collision for it, or take shorter steps"
         : isContinuous          ? "turn on the other body's body.ccd"
                                 : "turn on its body.ccd"});
    return true;
}

} // namespace orrery
