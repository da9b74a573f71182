#pragma once

#include "engine/scene/hierarchy/paths.h"
#include "engine/timeline/surfaces.h"
#include "tests/support/scenes.h"

namespace orrery::test {

inline std::vector<Path> pathsIn(const Scene& scene, std::initializer_list<std::string_view> texts) {
    std::vector<Path> paths;
    for (const std::string_view text : texts)
        paths.push_back(pathIn(scene, text));
    return paths;
}

inline const Node& nodeIn(const Scene& scene, std::string_view path) {
    return scene.node(idIn(scene, path));
}

/// Without physics.
inline Tableau snapshotOf(const Scene& scene, double time = 0) {
    return std::make_shared<const Timeline>(scene)->at(time);
}

inline Placement placementIn(const Tableau& tableau, std::string_view path) {
    return tableau.placements[tableau.timeline->occurrences().find(pathIn(tableau.timeline->scene(), path))];
}

inline Placement placementIn(const Scene& scene, std::string_view path, double time = 0) {
    return placementIn(snapshotOf(scene, time), path);
}

inline Bounds boundsIn(const Scene& scene, std::string_view path) {
    const Tableau tableau = snapshotOf(scene);
    return visibleExtent(tableau, tableau.timeline->occurrences().find(pathIn(scene, path))).bounds;
}

/// The largest distance between the columns of two matrices.
inline double gap(const Mat4& first, const Mat4& second) {
    double widest = 0;
    for (int column = 0; column < 4; ++column)
        widest = std::max(widest, distance(first[column], second[column]));
    return widest;
}

/// `Car(Wheel* Seat) Van(Wheel*)`, where a star marks a node with several parents.
inline std::string outline(const Scene& scene, const Path& path = {}) {
    std::string text;
    for (const NodeId id : scene.childrenAt(path)) {
        text += (text.empty() ? "" : " ") + scene.node(id).name + (scene.isShared(id) ? "*" : "");
        if (!scene.node(id).children.empty())
            text += "(" + outline(scene, childPath(path, id)) + ")";
    }
    return text;
}

/// `0=1 2=5`: the time and first component of each key.
inline std::string keysOf(const Node& node, const AttributeInfo& attribute) {
    std::string text;
    if (const Track* track = node.track(attribute))
        for (const Key& key : track->keys)
            text += fmt::format("{}{}={}", text.empty() ? "" : " ", key.time, componentsOf(key.value).x);
    return text;
}

} // namespace orrery::test
