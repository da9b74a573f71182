#pragma once

#include "engine/io/scene_files.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/shape.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch_folder.h"

/// What the tests of URDF and MJCF share.
namespace orrery::test {

/// An STL file of the tetrahedron between the origin and 1, 2 and 3 along X, Y and Z.
inline const std::string wedgeStl = [] {
    std::string text = "solid\n";
    for (const std::array<const char*, 3>& corners : {std::array{"0 0 0", "0 2 0", "1 0 0"},
                                                      {"0 0 0", "1 0 0", "0 0 3"},
                                                      {"0 0 0", "0 0 3", "0 2 0"},
                                                      {"1 0 0", "0 2 0", "0 0 3"}})
        text += fmt::format("facet normal 0 0 0\nouter loop\nvertex {}\nvertex {}\nvertex {}\nendloop\nendfacet\n",
                            corners[0], corners[1], corners[2]);
    return text + "endsolid\n";
}();

inline const Node& robotNode(const Scene& scene, std::string_view path) {
    return scene.node(idIn(scene, path));
}

/// In radians or metres, of a joint with one axis.
inline double coordinateOf(Played& played, std::string_view joint, double time) {
    const Coordinates coordinates = played.at(time).jointStateOf(played.occurrence(joint)).value().coordinates;
    return robotNode(played.playback().scene(), joint).get(attr::jointType) == JointType::Slider ? coordinates[AlongZ]
                                                                                                 : coordinates[AboutZ];
}

/// In scene space.
inline Bounds boundsOfShapes(const Scene& scene, std::string_view path) {
    Played played(scene);
    const Tableau tableau = played.at(0).tableau;
    Bounds bounds;
    for (const Surface& surface : tableau.timeline->surfacesBelow(played.occurrence(path)))
        bounds.add(surface.shape.boundsAt(tableau.placements[surface.occurrence]));
    return bounds;
}

} // namespace orrery::test
