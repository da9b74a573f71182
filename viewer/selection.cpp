#include "viewer/selection.h"

#include <algorithm>

namespace orrery {
namespace {

std::uint64_t hashOf(const Path& path) {
    constexpr std::uint64_t multiplier = 0x9E37'79B9'7F4A'7C15;
    std::uint64_t hash = path.size();
    for (const NodeId id : path)
        hash = hash * multiplier + static_cast<std::uint64_t>(id);
    return hash;
}

std::vector<std::pair<std::uint64_t, std::size_t>> sortedHashes(const std::vector<Path>& paths) {
    std::vector<std::pair<std::uint64_t, std::size_t>> hashes;
    hashes.reserve(paths.size());
    for (const Path& path : paths)
        hashes.emplace_back(hashOf(path), hashes.size());
    if (!std::ranges::is_sorted(hashes))
        std::ranges::sort(hashes);
    return hashes;
}

} // namespace

bool Selection::contains(const Path& path) const {
    const std::pair<std::uint64_t, std::size_t> first(hashOf(path), 0);
    for (auto entry = std::ranges::lower_bound(byHash_, first); entry != byHash_.end() && entry->first == first.first;
         ++entry)
        if (paths_[entry->second] == path)
            return true;
    return false;
}

bool Selection::set(std::vector<Path> paths) {
    std::erase_if(paths, std::not_fn(exists_));
    if (paths == paths_)
        return false;
    auto byHash = sortedHashes(paths);
    for (std::size_t kept = 0; kept < byHash.size(); ++kept) {
        const Path& path = paths[byHash[kept].second];
        for (std::size_t later = kept + 1;
             !path.empty() && later < byHash.size() && byHash[later].first == byHash[kept].first; ++later)
            if (Path& other = paths[byHash[later].second]; other == path)
                other.clear();
    }
    if (std::erase(paths, Path()) > 0)
        byHash = sortedHashes(paths);
    if (paths == paths_)
        return false;
    paths_ = std::move(paths);
    byHash_ = std::move(byHash);
    emit changed();
    return true;
}

void Selection::toggle(const Path& path) {
    std::vector<Path> paths = paths_;
    if (std::erase(paths, path) == 0)
        paths.push_back(path);
    set(std::move(paths));
}

} // namespace orrery
