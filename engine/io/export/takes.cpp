#include "engine/io/export/takes.h"

#include "engine/io/export/unique_names.h"
#include "engine/scene/attributes/deformation.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/transform.h"
#include "engine/timeline/deformation.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace orrery::exporting {
namespace {

constexpr auto wholeScene = "Scene";

bool changesLook(const AttributeInfo& attribute) {
    return &attribute == &attr::color || &attribute == &attr::opacity || attribute.name.starts_with("camera.") ||
           attribute.name.starts_with("light.");
}

class Director {
public:
    Director(const Playback& playback, const Outline& outline, double until, Omissions& omissions)
        : playback_(playback), occurrences_(playback.occurrences()), outline_(outline), until_(until),
          omissions_(omissions) {}

    Result<std::vector<Take>> direct(Baked baked, const Progress& progress) && {
        addBaked(std::move(baked));
        for (std::size_t index = 0; index < occurrences_.size(); ++index) {
            ORRERY_TRY(progress.reach(static_cast<double>(index) / static_cast<double>(outline_.size()), "Keys"));
            ORRERY_TRY(addTracks(index));
            addShowing(index);
        }
        const NodeId soloist = sources_.size() == 1 ? *sources_.begin() : noNode;
        UniqueNames names;
        playing_.name = names.take(soloist == noNode ? wholeScene : playback_.scene().node(soloist).name);

        std::vector<Take> takes;
        for (const Node* clip : clips()) {
            if (clip->id == soloist)
                continue;
            ORRERY_TRY(progress.reach(1, "Clips"));
            auto take = takeOf(*clip);
            ORRERY_TRY(take);
            if (take->curves.empty())
                continue;
            keepIdle(*take);
            take->name = names.take(clip->name);
            takes.push_back(*std::move(take));
        }
        if (!playing_.curves.empty())
            takes.insert(takes.begin(), std::move(playing_));
        return takes;
    }

private:
    bool canHold(std::size_t index, const AttributeInfo& attribute) const {
        if (&attribute == &attr::morphWeight)
            return fitsItsMesh(occurrences_, index) && outline_[occurrences_[index].parent].isSeen;
        return outline_[index].isKept && std::ranges::count(transformAttributes, &attribute) > 0;
    }

    void noteIfSeen(std::size_t index, const AttributeInfo& attribute) {
        if (changesLook(attribute) && outline_[index].isKept)
            omissions_.note(fmt::format("{} keeps its first value", attribute.name), index);
    }

    Vec4 restOf(const Take::Target& target) const {
        const auto& [index, attribute] = target;
        const Transform& rest = outline_[index].rest;
        if (attribute == &attr::morphWeight)
            return {occurrences_[index].node->get(attr::morphWeight), 0, 0, 0};
        if (attribute == &attr::rotation)
            return componentsOf(rest.rotation);
        return {attribute == &attr::position ? rest.position : rest.scale, 0};
    }

    void play(const Take::Target& target, Curve curve, NodeId source = noNode) {
        playing_.curves[target] = std::move(curve);
        sources_.insert(source);
    }

    void addBaked(Baked baked) {
        for (auto& [index, motion] : baked.motions) {
            for (std::size_t part = 0; part < motion.size(); ++part) {
                baked_.emplace(index, transformAttributes[part]);
                if (motion[part].times.size() > 1 && outline_[index].isKept)
                    play({index, transformAttributes[part]}, std::move(motion[part]));
            }
        }
        for (auto& [index, weight] : baked.weights) {
            baked_.emplace(index, &attr::morphWeight);
            if (canHold(index, attr::morphWeight))
                play({index, &attr::morphWeight}, std::move(weight));
        }
        for (const auto& [index, attribute] : baked.scripted)
            noteIfSeen(index, *attribute);
    }

    Result<Curve> curveAt(std::size_t index, const Track& track) const {
        return curveOf(track, until_).map_error([&](const Error& error) {
            return Error{playback_.pathOf(index) + ": " + error.message};
        });
    }

    Status addTracks(std::size_t index) {
        for (const Track& track : occurrences_[index].node->tracks) {
            noteIfSeen(index, *track.attribute);
            if (!canHold(index, *track.attribute) || baked_.contains({index, track.attribute}))
                continue;
            auto curve = curveAt(index, track);
            ORRERY_TRY(curve);
            play({index, track.attribute}, *std::move(curve), track.clip);
        }
        return {};
    }

    void addShowing(std::size_t index) {
        const OutlineEntry& part = outline_[index];
        const bool isMorph = occurrences_[index].node->type == NodeType::Morph;
        const Take::Target target{index,
                                  isMorph ? static_cast<const AttributeInfo*>(&attr::morphWeight) : &attr::scale};
        const bool isNeeded =
            isMorph ? part.showing != Switches() : part.showing.changes() && (part.isSeen || part.isTrigger);
        if (!isNeeded || !canHold(index, *target.second))
            return;
        const auto keyed = playing_.curves.find(target);
        play(target,
             gated(keyed == playing_.curves.end() ? Curve::constant(restOf(target)) : keyed->second, part.showing));
    }

    /// In the order of the hierarchy, each once.
    std::vector<const Node*> clips() {
        std::vector<const Node*> found;
        std::set<NodeId> seen;
        for (std::size_t index = 0; index < occurrences_.size(); ++index)
            if (const Node* node = occurrences_[index].node;
                node->type == NodeType::Clip && seen.insert(node->id).second)
                found.push_back(node);
        for (std::size_t index = 0; index < occurrences_.size() && !found.empty(); ++index)
            places_[occurrences_[index].node->id].push_back(index);
        return found;
    }

    Result<Take> takeOf(const Node& clip) {
        Take take;
        for (const auto& [target, track] : clip.channels) {
            for (const std::size_t index : places_[target]) {
                if (!canHold(index, *track.attribute) || outline_[index].parent != occurrences_[index].parent)
                    continue;
                auto curve = curveAt(index, track);
                ORRERY_TRY(curve);
                take.curves[{index, track.attribute}] = *std::move(curve);
            }
        }
        return take;
    }

    /// Viewers start the first animation, and an import also those that share nothing with it.
    void keepIdle(const Take& take) {
        const auto plays = [&](const auto& entry) { return playing_.curves.contains(entry.first); };
        if (const Take::Target& first = take.curves.begin()->first; std::ranges::none_of(take.curves, plays))
            playing_.curves[first] = Curve::constant(restOf(first));
    }

    const Playback& playback_;
    const Occurrences& occurrences_;
    const Outline& outline_;
    double until_;
    Omissions& omissions_;
    Take playing_;
    std::set<NodeId> sources_; // The clips that `playing_` comes from, and `noNode` for anything else.
    std::set<Take::Target, Take::InTableOrder> baked_;
    std::unordered_map<NodeId, std::vector<std::size_t>> places_;
};

} // namespace

Result<std::vector<Take>> takesOf(const Playback& playback, const Outline& outline, Baked baked, double until,
                                  Omissions& omissions, const Progress& progress) {
    return Director(playback, outline, until, omissions).direct(std::move(baked), progress);
}

} // namespace orrery::exporting
