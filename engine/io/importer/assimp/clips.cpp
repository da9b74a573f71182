#include "engine/io/importer/assimp/clips.h"

#include "engine/io/importer/assimp/dialects/takes.h"
#include "engine/io/importer/assimp/optics.h"
#include "engine/scene/attributes/transform.h"
#include "engine/timeline/evaluate.h"

#include <algorithm>
#include <set>
#include <utility>

namespace orrery::assimp {
namespace {

/// The same transform, with the other two axes of its scale negated.
Transform halfTurned(Transform transform, int axis) {
    transform.rotation *= Quat(0, unitAxis(axis));
    transform.scale *= 2.0 * unitAxis(axis) - 1.0;
    return transform;
}

/// A mirroring can be put on any axis. This takes the way that scores best, and leaves other transforms alone.
Transform bestMirroring(const Transform& transform, const auto& score) {
    Transform best = transform;
    if (transform.scale.x * transform.scale.y * transform.scale.z < 0)
        for (int axis = 0; axis < 3; ++axis)
            if (const Transform other = halfTurned(transform, axis); score(other) > score(best))
                best = other;
    return best;
}

/// A chain as one take moves it.
class MovingChain {
public:
    MovingChain(const Chain& chain, const Take& take) {
        for (const Multiplier& link : chain) {
            const auto motion = link.key.empty() ? take.motions.end() : take.motions.find(link.key);
            if (motion != take.motions.end())
                factors_.push_back({decompose(link.rest), &motion->second});
            else if (link.rest != Mat4(1))
                factors_.push_back({decompose(link.rest)});
        }
    }

    void addTimes(std::vector<double>& times) const {
        for (const auto& [rest, motion] : factors_)
            if (motion)
                for (const Track* track : {&motion->position, &motion->rotation, &motion->scale})
                    for (const Key& key : track->keys)
                        times.push_back(key.time);
    }

    /// Whether it can move along an arc between keys, as it does about a pivot.
    bool swings() const {
        const auto first = std::ranges::find_if(factors_, &Factor::motion);
        return first != factors_.end() && std::any_of(first + 1, factors_.end(), [](const Factor& factor) {
                   return factor.rest.position != Vec3(0) || (factor.motion && varies(factor.motion->rotation));
               });
    }

    Transform at(double time) const {
        Placement product;
        for (auto [local, motion] : factors_) {
            if (motion && !motion->position.keys.empty())
                local.position = valueAs<Vec3>(evaluate(motion->position, time));
            if (motion && !motion->rotation.keys.empty())
                local.rotation = valueAs<Quat>(evaluate(motion->rotation, time));
            if (motion && !motion->scale.keys.empty())
                local.scale = valueAs<Vec3>(evaluate(motion->scale, time));
            product = product.child(local);
        }
        return {product.pose.position, product.pose.rotation, product.scale()};
    }

private:
    struct Factor {
        Transform rest;
        const Motion* motion = nullptr;
    };

    std::vector<Factor> factors_;
};

class MovingItem {
public:
    MovingItem(const Item& item, const Take& take)
        : aim_(item.aim), own_(item.chain, take), target_(aim_ ? aim_->target : Chain(), take),
          roll_(aim_ ? Chain{aim_->roll} : Chain(), take) {}

    Transform at(double time) const {
        Transform transform = own_.at(time);
        if (aim_)
            transform.rotation =
                lookingAlong(target_.at(time).position - transform.position, aim_->up) * roll_.at(time).rotation;
        return transform;
    }

    /// Those of its keys, and as many between as make straight lines follow its arcs.
    std::vector<double> times() const {
        std::vector<double> keyed;
        for (const MovingChain* chain : {&own_, &target_, &roll_})
            chain->addTimes(keyed);
        std::ranges::sort(keyed);
        keyed.erase(std::unique(keyed.begin(), keyed.end()), keyed.end());
        if (!aim_ && !own_.swings())
            return keyed;
        std::vector<double> all;
        for (const double time : keyed) {
            if (!all.empty())
                subdivide(all.back(), time, 7, all);
            all.push_back(time);
        }
        return all;
    }

private:
    void subdivide(double start, double end, int depth, std::vector<double>& times) const {
        constexpr double cosineOfOneDegree = 0.99985; // A turn by two degrees, in a quaternion.
        const double middle = (start + end) / 2;
        const Quat halfway = at(middle).rotation;
        const auto isClose = [&](double time) { return std::abs(dot(at(time).rotation, halfway)) > cosineOfOneDegree; };
        if (depth == 0 || (isClose(start) && isClose(end)))
            return;
        subdivide(start, middle, depth - 1, times);
        times.push_back(middle);
        subdivide(middle, end, depth - 1, times);
    }

    const std::optional<Aim>& aim_;
    MovingChain own_;
    MovingChain target_;
    MovingChain roll_;
};

/// Leaves out the keys in the middle of a standstill.
Track withoutRepeats(const Track& track) {
    if (!varies(track))
        return {track.attribute, {track.keys.front()}};
    Track kept{track.attribute};
    for (std::size_t index = 0; index < track.keys.size(); ++index) {
        const auto isSame = [&](std::size_t other) { return isNear(track.keys[other].value, kept.keys.back().value); };
        if (index == 0 || index + 1 == track.keys.size() || !isSame(index) || !isSame(index + 1))
            kept.keys.edit().push_back(track.keys[index]);
    }
    return kept;
}

void addTransformChannels(std::vector<Channel>& channels, const Item& item, const Take& take, const Node& node) {
    const MovingItem moving(item, take);
    const Vec3 restSigns = sign(node.get(attr::scale));
    Motion motion{{&attr::position}, {&attr::rotation}, {&attr::scale}};
    for (const double time : moving.times()) {
        const Transform transform =
            bestMirroring(moving.at(time), [&](const Transform& way) { return dot(sign(way.scale), restSigns); });
        motion.position.keys.edit().push_back({time, transform.position});
        motion.rotation.keys.edit().push_back({time, transform.rotation});
        motion.scale.keys.edit().push_back({time, transform.scale});
    }
    for (const Track* track : {&motion.position, &motion.rotation, &motion.scale})
        if (!track->keys.empty())
            channels.push_back({node.id, withoutRepeats(*track)});
}

void addWeightChannels(std::vector<Channel>& channels, const std::map<unsigned, Track>& weights, const Made& made) {
    for (const auto& [target, track] : weights)
        for (const std::vector<NodeId>& morphs : made.morphs)
            if (target < morphs.size())
                channels.push_back({morphs[target], withoutRepeats(track)});
}

bool holdsRest(const Channel& channel, const Node& node) {
    const AttributeInfo& attribute = *channel.track.attribute;
    const Value rest = &attribute == &attr::rotation ? node.get(attr::rotation) : valueAt(node, attribute, {});
    return channel.track.keys.size() == 1 && isNear(channel.track.keys[0].value, rest);
}

} // namespace

Transform restTransform(const Item& item) {
    const Transform transform = item.aim ? MovingItem(item, {}).at(0) : decompose(restOf(item.chain));
    return bestMirroring(transform, [](const Transform& way) { return std::abs(way.rotation.w); });
}

void addClips(ModelDraft& draft, const Tree& tree, std::span<const Made> made) {
    std::vector<std::vector<Channel>> clips;
    std::set<std::pair<NodeId, const AttributeInfo*>> changed;
    for (const Take& take : tree.takes) {
        draft.report(0.9 + 0.1 * double(clips.size()) / double(tree.takes.size()), "Reading animations");
        std::vector<Channel>& channels = clips.emplace_back();
        for (std::size_t index = 1; index < tree.items.size(); ++index) {
            const Item& item = tree.items[index];
            if (item.isHelper)
                continue;
            addTransformChannels(channels, item, take, *draft.builder().find(made[index].node));
            if (const auto weights = take.weights.find(item.key); weights != take.weights.end())
                addWeightChannels(channels, weights->second, made[index]);
        }
        for (const Channel& channel : channels)
            if (!holdsRest(channel, *draft.builder().find(channel.target)))
                changed.emplace(channel.target, channel.track.attribute);
    }
    // Exporters key everything. What no clip changes goes, but a clip still holds at rest what another one moves.
    for (std::size_t index = 0; index < clips.size(); ++index) {
        std::erase_if(clips[index], [&](const Channel& channel) {
            return !changed.contains({channel.target, channel.track.attribute});
        });
        const std::string& name = tree.takes[index].name;
        if (!clips[index].empty())
            draft.addClip(name.empty() ? "Animation" : name, std::move(clips[index]));
    }
}

} // namespace orrery::assimp
