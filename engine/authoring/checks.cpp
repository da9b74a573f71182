#include "engine/authoring/checks.h"

#include "engine/scene/hierarchy/paths.h"

#include <ranges>

namespace orrery {
namespace {

std::vector<Path> inHierarchyOrder(const Scene& scene, std::vector<Path> paths) {
    std::map<std::optional<NodeId>, std::map<NodeId, std::size_t>> rowsByParent;
    std::map<std::vector<std::size_t>, Path> sorted;
    for (Path& path : paths) {
        std::vector<std::size_t> rows;
        for (std::size_t depth = 0; depth < path.size(); ++depth) {
            auto& rowOf = rowsByParent[depth == 0 ? std::nullopt : std::optional(path[depth - 1])];
            if (rowOf.empty())
                for (const NodeId child : scene.childrenAt(std::span(path).first(depth)))
                    rowOf.emplace(child, rowOf.size());
            rows.push_back(rowOf.at(path[depth]));
        }
        sorted.emplace(std::move(rows), std::move(path));
    }
    const auto ordered = sorted | std::views::values;
    return {ordered.begin(), ordered.end()};
}

} // namespace

Status checkPath(const Scene& scene, const Path& path) {
    if (!scene.contains(path))
        return fail("the node is no longer at that place in the scene");
    return {};
}

Status checkNodePath(const Scene& scene, const Path& path) {
    if (path.empty())
        return fail("choose a node, not the whole scene");
    return checkPath(scene, path);
}

Status checkNodes(const Scene& scene, std::span<const NodeId> nodes) {
    for (const NodeId id : nodes)
        if (!scene.find(id))
            return fail("no node has id {}", numberOf(id));
    return {};
}

Result<std::vector<Path>> chosenLinks(const Scene& scene, std::span<const Path> paths) {
    if (paths.empty())
        return fail("nothing is selected");
    for (const Path& path : paths)
        ORRERY_TRY(checkNodePath(scene, path));
    std::vector<Path> chosen = inHierarchyOrder(scene, topmost({paths.begin(), paths.end()}));
    std::set<std::pair<std::optional<NodeId>, NodeId>> links;
    std::erase_if(chosen,
                  [&](const Path& path) { return !links.emplace(nodeAt(parentPath(path)), path.back()).second; });
    return chosen;
}

Result<Edited> finish(SceneBuilder& draft, std::vector<Path> selection) {
    auto scene = draft.freeze();
    ORRERY_TRY(scene);
    std::erase_if(selection, [&](const Path& path) { return path.empty() || !scene->contains(path); });
    return Edited{*std::move(scene), std::move(selection)};
}

std::string quotedName(const Scene& scene, NodeId node) {
    return fmt::format("\"{}\"", scene.node(node).name);
}

} // namespace orrery
