#include "viewer/selection.h"

namespace orrery {

void Selection::set(std::vector<Path> paths) {
    std::set<Path> members;
    std::erase_if(paths, [&](const Path& path) { return path.empty() || !members.insert(path).second; });
    if (paths == paths_)
        return;
    paths_ = std::move(paths);
    members_ = std::move(members);
    emit changed();
}

void Selection::toggle(const Path& path) {
    std::vector<Path> paths = paths_;
    if (std::erase(paths, path) == 0)
        paths.push_back(path);
    set(std::move(paths));
}

} // namespace orrery
