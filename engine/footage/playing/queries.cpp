#include "engine/footage/playing/queries.h"

#include "engine/world/reshaping.h"

namespace orrery::captured {
namespace {

/// A shape that no query of ours has counts as the box around it.
Query queryOf(const ShapeInfo* shape, const Line& way, const Quat& rotation, bool listsAll, double unit) {
    using enum QueryKind;
    if (!shape || shape->bounds.isEmpty())
        return {.kind = listsAll ? LinecastAll : Linecast, .origin = way.origin, .end = way.at(1)};
    const Vec3 half = shape->bounds.size() * unit / 2.0;
    const bool isStill = way.direction == Vec3(0);
    Query query{.kind = isStill ? OverlapBox : BoxCast,
                .origin = way.origin + rotation * shape->bounds.centre() * unit,
                .radius = half.x,
                .halfHeight = half.y - half.x,
                .halfExtents = half,
                .rotation = rotation};
    if (!isStill) {
        query.direction = way.direction;
        query.maxDistance = length(way.direction);
    }
    if (shape->kind == ShapeInfo::Kind::Sphere)
        query.kind = isStill ? SphereTestAll : SphereCast;
    else if (shape->kind == ShapeInfo::Kind::Capsule && !isStill)
        query.kind = CapsuleCast;
    return query;
}

} // namespace

LogEntry QueryReader::read(Wire& wire) {
    const double unit = roles_.world->info().unit;
    LogEntry entry{.text = wire.text()};
    entry.member = roles_.memberOf(wire.raw<Id>());
    const ShapePointer shape = findShape(*roles_.world->shapes, wire.raw<Id>());
    const Vec3 from = wire.vector() * unit;
    const Vec3 to = wire.vector() * unit;
    const Quat rotation = wire.turn();
    const LayerMask layers{wire.raw<std::uint32_t>()};
    const unsigned flags = wire.raw<std::uint8_t>();
    if (!isFinite(from) || !isFinite(to)) {
        entry.text =
            fmt::format("{} starts or ends at a point that is not finite", entry.text.empty() ? "A query" : entry.text);
        return entry;
    }
    LoggedQuery logged{queryOf(shape.get(), {from, to - from}, rotation, (flags & 1U) != 0, unit)};
    logged.query.layers = layers;
    logged.result.hits = readHits(wire, logged.query);
    if (logged.result.hits.empty())
        logged.result.skipped = whatItPassed(logged.query, (flags & 2U) != 0);
    entry.query = std::make_shared<const LoggedQuery>(std::move(logged));
    return entry;
}

std::vector<Hit> QueryReader::readHits(Wire& wire, const Query& query) const {
    const auto finiteOr = [](const Vec3& vector, const Vec3& other) { return isFinite(vector) ? vector : other; };
    const double reach = courseOf(query).value_or(Course()).length;
    std::vector<Hit> hits;
    for (auto count = wire.raw<std::uint32_t>(); count > 0; --count) {
        const auto id = wire.raw<Id>();
        Hit hit{.target = roles_.memberOf(id),
                .point = finiteOr(wire.vector() * roles_.world->info().unit, query.origin),
                .normal = finiteOr(wire.raw<Vec3f>(), Vec3(0))};
        const auto share = wire.raw<float>();
        hit.distance = share > 0 ? std::min(share, 1.0F) * reach : 0;
        if (const std::size_t body = roles_.bodyOf(id); body != noIndex)
            hit.layer = roles_.bodies[body]->at(step_).filter.layer();
        hits.push_back(hit);
    }
    std::ranges::stable_sort(hits, {}, &Hit::distance);
    return hits;
}

void QueryReader::poseBodies() {
    const WorldDef& def = *roles_.def;
    const Frame frame = frame_();
    colliders_ = collidersAt(def, roles_.colliders, def.timeOf(step_));
    for (std::size_t number = 0; number < def.bodies.size(); ++number) {
        const BodyDef& body = def.bodies[number];
        if (!roles_.bodies[number] || def.typeAt(body, step_) == BodyType::None)
            continue;
        const Pose pose =
            body.slot == noIndex ? roles_.bodies[number]->start : frame[body.slot].value_or(BodyState()).pose;
        targets_.push_back({{(*colliders_)[number].get(), pose}});
        bodies_.push_back(number);
    }
}

std::vector<Skipped> QueryReader::whatItPassed(const Query& query, bool seesTriggers) {
    if (!colliders_)
        poseBodies();
    for (std::size_t index = 0; index < targets_.size(); ++index) {
        const BodyInfo& body = roles_.bodies[bodies_[index]]->at(step_);
        const Filter asked{body.filter.layers & query.layers.bits};
        targets_[index].layer = (asked.layers == 0 ? body.filter : asked).layer();
        targets_[index].role = roleOf(BodyType::Static, body.isTrigger && !seesTriggers, false);
    }
    auto [hits, skipped] = runQuery(targets_, query).value_or(QueryResult());
    for (const Hit& hit : hits)
        skipped.push_back({hit.target, SkipReason::NotReported, hit.distance, noIndex, hit.layer});
    for (Skipped& one : skipped)
        one.target = roles_.membersOfBodies[bodies_[one.target]];
    std::ranges::stable_sort(skipped, {}, &Skipped::distance);
    return std::move(skipped);
}

} // namespace orrery::captured
