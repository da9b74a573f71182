#pragma once

#include "engine/playback/moment.h"
#include "engine/timeline/surfaces.h"
#include "viewer/render/view.h"

namespace orrery {

/// In sRGB.
struct Backdrop {
    Vec3f top{0.17F, 0.19F, 0.23F};
    Vec3f bottom{0.09F, 0.10F, 0.12F};
    Vec3f grid{0.55F, 0.59F, 0.66F};
};

/// A shape that is no part of the scene. Colours are sRGB and opacity; one that is clear is not drawn.
struct Figure {
    Shape shape;
    Placement meshPlacement; // In scene space.
    Vec4f fill{0};
    Vec4f wires{0};
};

/// A thin line in scene space, faint where something hides it.
struct Stroke {
    Vec3 from{0};
    Vec3 to{0};
    Vec4f color{1};
};

enum class Shading : std::uint8_t { Shaded, Wireframe, XRay };

/// All that the renderer needs to know to draw one image.
struct Picture {
    std::shared_ptr<const Moment> moment;
    View view;
    Backdrop backdrop;
    std::size_t onlyWorld = noIndex;
    std::vector<std::size_t> outlined; // Occurrences, each with its descendants.
    /// Surfaces of the moment, drawn again faintly somewhere else.
    std::vector<std::pair<const Surface*, Placement>> ghosts;
    std::vector<Figure> figures;
    std::vector<Stroke> strokes;
    /// Empty, or for each occurrence the sRGB colour that replaces its own colour and its texture.
    std::vector<Vec3f> colors;
    Pose gridFrame; // The grid runs along its axes, through its origin.
    bool grid = true;
    bool colliders = false;
    bool shadows = true;
    /// False asks for a quicker image: edges smoothed by a filter instead of by samples, and plainer shadows.
    bool antialiased = true;
    Shading shading = Shading::Shaded;
    /// Leaves out the backdrop and the grid. The image then has straight alpha.
    bool transparent = false;

    bool shows(std::size_t occurrence) const {
        return moment->tableau.appearances[occurrence].visible &&
               (onlyWorld == noIndex || moment->playback->worldOf(occurrence) == onlyWorld);
    }
    /// Those shown along `view.lineThrough(pixel)`, nearest first.
    std::vector<SurfaceHit> surfacesAt(const Vec2& pixel) const;
    /// Tight, of the surfaces and sketches shown at or below an occurrence; of the bones if there are none.
    Bounds boundsOf(std::size_t occurrence = noIndex) const;
};

/// The sRGB colour that stands for a world wherever it appears.
Vec3f worldColor(std::size_t world);

} // namespace orrery
