#include "engine/authoring/rigs/limbs.h"

#include "engine/core/text.h"

#include <algorithm>
#include <numeric>

namespace orrery::ragdoll {
namespace {

// Shares of a figure's span.
constexpr double shortestLimb = 0.085;
constexpr double shortestSlenderLimb = 0.05;
constexpr double longestStub = 0.14;
constexpr double thinnestLimb = 0.012;
// Shares of its surface.
constexpr double smallestLimb = 0.009;
constexpr double smallestRoot = 0.03;
constexpr double largestCollarBone = 0.05;
constexpr double bulkyLimb = 0.12;

double farthestFrom(const Vec3& origin, std::span<const Vec3> points) {
    double farthest = 0;
    for (const Vec3& point : points)
        farthest = std::max(farthest, distance(origin, point));
    return farthest;
}

Bounds boundsOf(std::span<const Vec3> points) {
    Bounds bounds;
    for (const Vec3& point : points)
        bounds.add(point);
    return bounds;
}

Vec3 directionOr(const Vec3& vector, const Vec3& fallback) {
    return isFinite(normalize(vector)) ? normalize(vector) : fallback;
}

/// Merges bones from the tips inwards, until each that is left is worth a body.
class Merger {
public:
    Merger(const Occurrences& occurrences, std::vector<Bone> bones) : occurrences_(occurrences) {
        std::vector<Vec3> all;
        for (Bone& bone : bones) {
            all.insert(all.end(), bone.flesh.begin(), bone.flesh.end());
            if (bone.parent != noIndex)
                limbs_[bone.parent].children.push_back(limbs_.size());
            limbs_.push_back({std::move(bone)});
        }
        points_ = static_cast<double>(all.size());
        span_ = all.empty() ? 0 : 2 * farthestFrom(middleOf(all), all);
    }

    double span() const { return span_; }

    std::vector<Limb> merged() && {
        std::vector<bool> isHelper;
        for (const Limb& limb : limbs_)
            isHelper.push_back(twistsItsParent(limb));
        for (std::size_t index = limbs_.size(); index-- > 0;) {
            Limb& limb = limbs_[index];
            if (limb.parent == noIndex)
                continue;
            if (!isHelper[index] && !isWorthABody(limb) && endsInAStub(limb))
                mergeUp(limb.children.front());
            if (isHelper[index] || !isWorthABody(limb) || isCollarBone(limb))
                mergeUp(index);
        }
        for (Limb& limb : limbs_) {
            const auto fleshOf = [&](std::size_t child) { return limbs_[child].flesh.size(); };
            while (limb.parent == noIndex && !limb.children.empty() && shareOf(limb) < smallestRoot)
                mergeUp(std::ranges::max(limb.children, {}, fleshOf));
            limb.isSlight = limb.parent == noIndex && shareOf(limb) < smallestLimb;
        }
        return survivors();
    }

private:
    double shareOf(const Limb& limb) const { return static_cast<double>(limb.flesh.size()) / points_; }

    /// By its name, or because it ends on the stretch between its parent and a sibling.
    bool twistsItsParent(const Limb& limb) const {
        if (asciiLowerCase(occurrences_[limb.occurrence].node->name).find("twist") != std::string::npos)
            return true;
        if (limb.parent == noIndex || !limb.children.empty() || limb.flesh.empty())
            return false;
        const Limb& parent = limbs_[limb.parent];
        const Vec3 middle = middleOf(limb.flesh) - parent.rest.position;
        return std::ranges::any_of(parent.children, [&](std::size_t sibling) {
            const Vec3 stretch = limbs_[sibling].rest.position - parent.rest.position;
            const double along = dot(middle, stretch) / dot(stretch, stretch);
            return along > 0 && along < 1 && distance(middle, along * stretch) < 0.2 * length(stretch);
        });
    }

    double lengthOf(const Limb& limb) const {
        std::vector<Vec3> ends;
        for (const std::size_t child : limb.children)
            ends.push_back(limbs_[child].rest.position);
        return farthestFrom(limb.rest.position, ends.empty() ? limb.flesh : ends);
    }

    Vec3 directionOf(const Limb& limb) const {
        const Vec3 toFlesh = limb.flesh.empty() ? Vec3(0) : middleOf(limb.flesh) - limb.rest.position;
        const Vec3 guess = directionOr(toFlesh, limb.rest.rotation * unitAxis(1));
        if (limb.children.size() != 1)
            return guess;
        const Vec3 toChild = directionOr(limbs_[limb.children.front()].rest.position - limb.rest.position, guess);
        return dot(toChild, guess) > 0.7 ? toChild : guess;
    }

    double widthOf(const Limb& limb) const {
        const Vec3 middle = middleOf(limb.flesh);
        const Vec3 direction = directionOf(limb);
        double sum = 0;
        for (const Vec3& point : limb.flesh)
            sum += length(cross(point - middle, direction));
        return 2 * sum / static_cast<double>(limb.flesh.size());
    }

    bool isWorthABody(const Limb& limb) const {
        if (shareOf(limb) < (limb.children.empty() ? smallestLimb : smallestLimb / 3))
            return false;
        const double length = lengthOf(limb);
        return length >= shortestLimb * span_ || shareOf(limb) >= bulkyLimb ||
               (length >= shortestSlenderLimb * span_ && length >= 1.5 * widthOf(limb));
    }

    /// As a foot does in its toes, and a neck in its head. The joint belongs at the ankle.
    bool endsInAStub(const Limb& limb) const {
        return limb.children.size() == 1 && limbs_[limb.children.front()].children.empty() &&
               lengthOf(limbs_[limb.children.front()]) < longestStub * span_;
    }

    /// A small bone that branches off, and leads to a longer one with two more after it.
    bool isCollarBone(const Limb& limb) const {
        if (limb.children.size() != 1 || limbs_[limb.parent].children.size() < 2 || shareOf(limb) > largestCollarBone)
            return false;
        const Limb& next = limbs_[limb.children.front()];
        return next.children.size() == 1 && !limbs_[next.children.front()].children.empty() &&
               lengthOf(limb) < std::min(longestStub * span_, 0.85 * lengthOf(next));
    }

    void mergeUp(std::size_t index) {
        Limb& limb = limbs_[index];
        Limb& parent = limbs_[limb.parent];
        parent.flesh.insert(parent.flesh.end(), limb.flesh.begin(), limb.flesh.end());
        std::erase(parent.children, index);
        for (const std::size_t child : std::exchange(limb.children, {})) {
            limbs_[child].parent = limb.parent;
            parent.children.push_back(child);
        }
        limb.occurrence = noIndex;
    }

    std::vector<Limb> survivors() {
        std::vector<Limb> kept;
        std::vector<std::size_t> numbers;
        for (const Limb& limb : limbs_) {
            numbers.push_back(kept.size());
            if (limb.occurrence == noIndex)
                continue;
            kept.push_back({static_cast<const Bone&>(limb), {}, {}, directionOf(limb), lengthOf(limb), limb.isSlight});
            if (limb.parent != noIndex) {
                kept.back().parent = numbers[limb.parent];
                kept[numbers[limb.parent]].children.push_back(numbers.back());
            }
        }
        return kept;
    }

    const Occurrences& occurrences_;
    std::vector<Limb> limbs_; // One that is merged has no occurrence.
    double points_ = 0;
    double span_ = 0;
};

/// Some rigs keep feet, or every bone, beside the rest. The largest tree takes on the others, the nearest first.
void joinTrees(std::vector<Limb>& limbs) {
    struct Loose {
        std::size_t root = 0;
        std::size_t nearest = noIndex;
        double gap = infinity;
    };
    std::vector<Loose> loose;
    std::vector<std::size_t> rootOf;
    std::vector<std::size_t> points(limbs.size());
    for (std::size_t index = 0; index < limbs.size(); ++index) {
        rootOf.push_back(limbs[index].parent == noIndex ? index : rootOf[limbs[index].parent]);
        points[rootOf.back()] += limbs[index].flesh.size();
        if (rootOf.back() == index)
            loose.push_back({index});
    }
    auto next = std::ranges::max_element(loose, {}, [&](const Loose& tree) { return points[tree.root]; });
    for (; next != loose.end(); next = std::ranges::min_element(loose, {}, &Loose::gap)) {
        const Loose joined = *next;
        loose.erase(next);
        limbs[joined.root].parent = joined.nearest;
        if (joined.nearest != noIndex)
            limbs[joined.nearest].children.push_back(joined.root);
        for (std::size_t index = 0; index < limbs.size(); ++index)
            for (Loose& tree : std::span(loose).first(rootOf[index] == joined.root ? loose.size() : 0))
                for (const Vec3& point : limbs[index].flesh)
                    if (const double gap = distance(point, limbs[tree.root].rest.position); gap < tree.gap)
                        tree = {tree.root, index, gap};
    }
}

} // namespace

Quat axesAround(const Vec3& direction) {
    const Vec3 side = normalize(cross(unitAxis(std::abs(direction.y) < 0.9 ? 1 : 2), direction));
    return normalize(quat_cast(Mat3(side, cross(direction, side), direction)));
}

Vec3 middleOf(std::span<const Vec3> points) {
    return std::accumulate(points.begin(), points.end(), Vec3(0)) / static_cast<double>(points.size());
}

std::vector<Limb> limbsOf(const Occurrences& occurrences, std::vector<Bone> bones) {
    Merger merger(occurrences, std::move(bones));
    const double span = merger.span();
    if (!(span > 0 && std::isfinite(span)))
        return {};
    std::vector<Limb> limbs = std::move(merger).merged();
    joinTrees(limbs);
    Bounds whole;
    for (Limb& limb : limbs) {
        if (limb.flesh.empty())
            limb.flesh = {limb.rest.position};
        whole.add(boundsOf(limb.flesh));
    }
    for (Limb& limb : limbs) {
        const Bounds own = boundsOf(limb.flesh);
        const bool isFoot =
            limb.children.empty() && own.min.y < whole.min.y + 0.01 * span && own.size().y < 0.15 * span;
        const std::array guesses{limb.rest.rotation, axesAround(limb.direction)};
        limb.solid =
            isFoot ? levelBoxFor(limb.flesh, thinnestLimb * span) : solidFor(limb.flesh, guesses, thinnestLimb * span);
    }
    return limbs;
}

} // namespace orrery::ragdoll
