#include "engine/physics/contacts/manifold.h"

#include <algorithm>

namespace orrery::rigid {
namespace {

/// Each old force goes to the nearest new point, so the load is the same however the points have changed.
void takeOver(Manifold& manifold, const Manifold& old, bool isSameStep) {
    for (const Manifold::Point& before : old.points) {
        if (before.force == 0 && before.total == 0)
            continue;
        const auto squareDistance = [&](const Manifold::Point& point) {
            return dot(point.armA - before.armA, point.armA - before.armA);
        };
        Manifold::Point& heir = *std::ranges::min_element(manifold.points, {}, squareDistance);
        heir.force += before.force;
        heir.total += isSameStep ? before.total : 0;
    }
    manifold.friction += old.friction;
    manifold.rolling += old.rolling;
    manifold.slip = std::min(manifold.slip, old.slip);
}

} // namespace

void ManifoldMaker::make(std::span<const Meeting> meetings, const Party& a, const Party& b, double size, double elapsed,
                         std::vector<Manifold>& manifolds) {
    areaCount_ = 0;
    for (const Meeting& meeting : meetings) {
        findSpots(meeting, size);
        for (Spot& spot : spots_) {
            spot.drift = Vec3(0);
            if (a.morph)
                spot.drift += a.morph->velocityAt(a.frame, meeting.a, spot.onFirst);
            if (b.morph)
                spot.drift -= b.morph->velocityAt(b.frame, meeting.b, spot.onSecond);
            spot.gap += dot(spot.drift, meeting.slab.normal) * elapsed;
        }
        if (!spots_.empty())
            addArea(meeting.slab.normal);
    }

    manifolds.clear();
    for (const Area& area : std::span(areas_).first(areaCount_)) {
        Manifold& manifold = manifolds.emplace_back(area.normal, b.centre);
        for (const Spot* spot : cornersOf(area.spots, area.normal, 2e-3 * size))
            manifold.points.add(
                {spot->onFirst - a.centre, spot->onSecond - b.centre, spot->gap, spot->gap, 0, 0, 0, spot->drift});
    }
}

void ManifoldMaker::findSpots(const Meeting& meeting, double size) {
    const auto& [a, b, slab, time, travel, slack, leeway, isBuried, corners] = meeting;
    spots_.clear();
    if (isBuried)
        return spots_.push_back({a.middle, a.middle, slab.gap});

    for (const auto& [point, gap] : corners)
        spots_.emplace_back(point + slab.normal * gap, point, gap);
    if (!corners.empty())
        return;

    double when = time;
    addSpots(when == 0 ? a : a.moved(travel * when), b, slab, 2e-5 * size, spots_);
    if (const double distance = length(travel); spots_.empty() && when < 1 && distance > 1e-3 * size) {
        // They are not over each other yet.
        when = std::min(when + 0.1 * size / distance, 1.0);
        addSpots(a.moved(travel * when), b, {slab.gap, slab.normal}, 0, spots_);
    }
    const double closing = -dot(slab.normal, travel);
    for (Spot& spot : spots_) {
        spot.onFirst -= travel * when;
        spot.gap += closing * when + leeway;
    }
    const double widest = slack + std::max(closing, 0.0);
    std::erase_if(spots_, [&](const Spot& spot) { return !(spot.gap <= widest); });
}

void ManifoldMaker::addArea(const Vec3& normal) {
    for (Area& area : std::span(areas_).first(areaCount_)) {
        if (dot(area.normal, normal) > 0.99999) {
            area.spots.insert(area.spots.end(), spots_.begin(), spots_.end());
            return;
        }
    }
    areas_.resize(std::max(areas_.size(), ++areaCount_));
    areas_[areaCount_ - 1].normal = normal;
    areas_[areaCount_ - 1].spots.swap(spots_);
}

void inherit(std::vector<Manifold>& manifolds, std::span<const Manifold> old, bool isSameStep) {
    const std::size_t count = manifolds.size();
    const auto hasPushed = [](const Manifold::Point& point) { return point.total > 0; };
    for (const Manifold& before : old) {
        const auto fresh = std::span(manifolds).first(count);
        const auto likeness = [&](const Manifold& manifold) { return dot(manifold.normal, before.normal); };
        const auto heir = std::ranges::max_element(fresh, {}, likeness);
        if (heir != fresh.end() && likeness(*heir) > 0.9 && !before.isOver)
            takeOver(*heir, before, isSameStep);
        else if (isSameStep && std::ranges::any_of(before.points, hasPushed))
            manifolds.emplace_back(before).isOver = true;
    }
}

} // namespace orrery::rigid
