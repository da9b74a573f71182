#include "engine/io/importer/assimp/dialects/takes.h"

#include "engine/io/importer/assimp/conversions.h"
#include "engine/scene/attributes/deformation.h"
#include "engine/scene/attributes/transform.h"

#include <algorithm>
#include <utility>

namespace orrery::assimp {
namespace {

double ticksPerSecond(const aiAnimation& animation, Format format) {
    if (animation.mTicksPerSecond > 0)
        return animation.mTicksPerSecond;
    return format == Format::ThreeDs ? 30 : 25;
}

template <class SourceKey>
Track readTrack(const AttributeInfo& attribute, std::span<SourceKey> keys, double rate) {
    Track track{&attribute};
    for (const SourceKey& key : keys) {
        const Value value = fromAssimp(key.mValue);
        if (std::isfinite(key.mTime / rate) && isFinite(componentsOf(value)))
            track.keys.edit().push_back({key.mTime / rate, value});
    }
    if (!std::ranges::is_sorted(track.keys, {}, &Key::time))
        std::ranges::stable_sort(track.keys.edit(), {}, &Key::time);
    return track;
}

void readWeights(Take& take, const aiMeshMorphAnim& channel, double rate, Format format) {
    std::string key = channel.mName.C_Str();
    if (format == Format::Fbx) // The number of the mesh follows the node's name.
        key = key.substr(0, key.rfind('*'));
    for (const aiMeshMorphKey& weights : listOf(channel.mKeys, channel.mNumKeys)) {
        for (unsigned index = 0; index < weights.mNumValuesAndWeights; ++index) {
            Track& track = take.weights[key][weights.mValues[index]];
            track.attribute = &attr::morphWeight;
            track.keys.edit().push_back({weights.mTime / rate, weights.mWeights[index]});
        }
    }
}

} // namespace

std::vector<Take> readTakes(const Source& source) {
    std::vector<Take> takes;
    for (const aiAnimation* animation : listOf(source.model.mAnimations, source.model.mNumAnimations)) {
        const double rate = ticksPerSecond(*animation, source.format);
        Take take{animation->mName.C_Str()};
        if (take.name.ends_with("MasterAnim") || take.name.starts_with("combinedAnim_"))
            take.name.clear();
        for (const aiNodeAnim* channel : listOf(animation->mChannels, animation->mNumChannels))
            take.motions[channel->mNodeName.C_Str()] = {
                readTrack(attr::position, listOf(channel->mPositionKeys, channel->mNumPositionKeys), rate),
                readTrack(attr::rotation, listOf(channel->mRotationKeys, channel->mNumRotationKeys), rate),
                readTrack(attr::scale, listOf(channel->mScalingKeys, channel->mNumScalingKeys), rate)};
        for (const aiMeshMorphAnim* channel : listOf(animation->mMorphMeshChannels, animation->mNumMorphMeshChannels))
            readWeights(take, *channel, rate, source.format);
        takes.push_back(std::move(take));
    }
    return takes;
}

bool isNear(const Value& a, const Value& b) {
    const Vec4 first = componentsOf(a);
    const Vec4 second = componentsOf(b);
    const bool isOpposite = std::holds_alternative<Quat>(a) && dot(first, second) < 0;
    return distance(first, isOpposite ? -second : second) <= 2e-6 * length(first) + 1e-9;
}

bool varies(const Track& track) {
    return !std::ranges::all_of(track.keys, [&](const Key& key) { return isNear(key.value, track.keys[0].value); });
}

} // namespace orrery::assimp
