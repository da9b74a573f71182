#pragma once

#include "engine/scene/hierarchy/occurrences.h"
#include "engine/scene/node_shape.h"
#include "engine/timeline/evaluate.h"

#include <map>

namespace orrery {

class Motions;
class Voxels;

/// Something to draw. A mob has at most one, and terrain one for each chunk.
struct Surface {
    std::size_t occurrence = 0;
    Shape shape;
    const Material* material = nullptr;
};

/// A mesh that bones bend, and the occurrence of each. `noIndex` stands for a bone that is not in the scene.
struct Skin {
    std::size_t occurrence = 0;
    std::vector<std::size_t> bones;
};

/// What an occurrence is like at one time, after inheriting from its ancestors.
struct Appearance {
    Vec4f tint{1}; // sRGB and opacity, before the material's.
    bool exists = true;
    bool visible = true; // False too where it does not exist.
};

/// Where physics has put an occurrence, in the frame of its physics root.
struct SimulatedPose {
    std::size_t occurrence = 0;
    Pose pose;
};

/// What `joint.angle` and `joint.travel` do to a body or a joint: a move in its own frame, after its transform.
struct Shift {
    std::size_t occurrence = 0;
    Pose pose;
};

/// Null if it has none among these, which are in order of occurrence.
const Pose* findShift(std::span<const Shift> shifts, std::size_t occurrence);

class Timeline;

/// By occurrence: copies of the nodes that scripts have changed.
using AlteredNodes = std::map<std::size_t, Node>;

/// The whole scene at one time, in flat arrays indexed like the timeline's occurrences.
struct Tableau {
    std::shared_ptr<const Timeline> timeline;
    Time time;
    std::vector<Placement> placements; // In scene space.
    std::vector<Appearance> appearances;
    std::map<std::size_t, Shape> deformed; // By occurrence, where morphs or bones change a mesh.
    AlteredNodes altered;

    /// With the changes of scripts.
    const Node& nodeAt(std::size_t occurrence) const;
    /// What a surface of the timeline looks like now.
    const Shape& shapeOf(const Surface& surface) const {
        const auto found = deformed.find(surface.occurrence);
        return found == deformed.end() ? surface.shape : found->second;
    }

    /// The origin for `noIndex`.
    Placement placementOf(std::size_t occurrence) const {
        return occurrence == noIndex ? Placement{} : placements[occurrence];
    }
    /// Relative to its parent, wherever keys or physics have put it.
    Transform localTransform(std::size_t occurrence) const;
};

/// A scene laid out for reading at any time. What never changes is evaluated once, here.
class Timeline : public std::enable_shared_from_this<Timeline> {
public:
    explicit Timeline(const Scene& scene);
    /// The same as from the scene alone, but much sooner if only values have changed since `earlier`.
    static std::shared_ptr<const Timeline> of(const Scene& scene, const Timeline* earlier = nullptr);

    const Scene& scene() const { return occurrences_.scene(); }
    const Occurrences& occurrences() const { return occurrences_; }
    /// In order of occurrence.
    std::span<const Surface> surfaces() const { return surfaces_; }
    /// Those at or below an occurrence; all of them for `noIndex`.
    std::span<const Surface> surfacesBelow(std::size_t occurrence) const;
    /// The occurrence must be terrain.
    const std::shared_ptr<const Voxels>& voxelsOf(std::size_t occurrence) const { return voxels_.at(occurrence); }
    /// The meshes without triangles, which are drawn as lines or points and have no surface.
    std::span<const Surface> sketches() const { return sketches_; }
    std::span<const Skin> skins() const { return cast_->skins; }
    /// In order of occurrence. Every placement has them in it, unless physics gives it.
    std::span<const Shift> shifts() const { return shifts_; }

    // These are occurrences, in order.
    /// The joints, probes, pushes and endpoints.
    std::span<const std::size_t> fittings() const { return cast_->fittings; }
    std::span<const std::size_t> cameras() const { return cast_->cameras; }
    std::span<const std::size_t> lights() const { return cast_->lights; }
    std::span<const std::size_t> bones() const { return cast_->bones; }
    std::span<const std::size_t> morphs() const { return cast_->morphs; }
    /// All but scenery: the nodes that have a script, a body or settings for one, or a part to play in physics.
    std::span<const std::size_t> actors() const { return cast_->actors; }

    /// A pure function of its arguments. `simulated` is in order of occurrence.
    Tableau at(Time time, std::span<const SimulatedPose> simulated = {}, AlteredNodes altered = {}) const;
    /// The placement of one occurrence as `at` gives it, at the cost of its path alone.
    Placement placementAt(std::size_t occurrence, Time time, std::span<const SimulatedPose> simulated = {}) const;

private:
    /// Who plays which part. An edit of values alone leaves it as it is.
    struct Cast {
        std::vector<Skin> skins;
        std::vector<std::size_t> fittings, cameras, lights, bones, morphs, actors;
    };

    Timeline(const Scene& scene, const Timeline& earlier, std::span<const std::size_t> changed);
    void addSurfaces(std::size_t index);
    /// The authored state of these, which are in order, and of all below them.
    void evaluateAgain(std::span<const std::size_t> changed);
    void applyShift(std::size_t index, Placement& placement) const;
    void evaluateOccurrence(std::size_t index, Tableau& tableau) const;

    Occurrences occurrences_;
    std::vector<Surface> surfaces_;
    std::vector<Surface> sketches_;
    std::map<std::size_t, std::shared_ptr<const Voxels>> voxels_;
    std::shared_ptr<const Cast> cast_;
    std::shared_ptr<const Motions> motions_;
    std::vector<Shift> shifts_;
    Tableau authored_;
};

} // namespace orrery
