#pragma once

#include "engine/timeline/timeline.h"

namespace orrery {

/// The bones of the occurrence's skin that are in the scene.
std::vector<std::size_t> bonesOf(const Timeline& timeline, std::size_t mesh);
/// The morphs that change the occurrence's mesh.
std::vector<std::size_t> morphsOf(const Timeline& timeline, std::size_t mesh);
/// The lowest occurrence at or above the mesh that has all its bones at or below it. `noIndex` for the whole scene.
std::size_t rigOf(const Occurrences& occurrences, std::size_t mesh, std::span<const std::size_t> bones);

/// Deforms one mesh at a time as its keys do. A result depends on nothing above the mesh and its bones, in any bit.
class Poser {
public:
    explicit Poser(const Timeline& timeline) : timeline_(timeline) {}

    const Timeline& timeline() const { return timeline_; }
    /// In the frame of the surface's node. Its own shape, if neither bones nor morphs change that.
    Shape shapeAt(const Surface& surface, double time);

private:
    const Timeline& timeline_;
    Tableau blank_; // In which nothing has a size or exists, so nothing is deformed.
};

} // namespace orrery
