#pragma once

#include "viewer/render/passes/crevices.h"
#include "viewer/render/passes/map_binding.h"
#include "viewer/render/passes/shadows.h"

#include <map>

namespace orrery {

/// Shades the surfaces and sketches of one image, each with a shader that has its features and no others.
class SurfacePass {
public:
    /// `crevices` is null if they were not drawn for this image.
    SurfacePass(const Canvas& canvas, const Lighting& lighting, const ShadowPass& shadows, const CrevicePass* crevices);

    void drawOpaque();
    void drawSketches();
    void drawTranslucent();

private:
    enum class Layer : std::uint8_t { Opaque, Sketches, Translucent };

    void draw(const Batches& batches, Layer layer);
    const Program& use(std::uint32_t features, const MapBinding& maps);
    void applyLights(const Program& program) const;

    const Canvas& canvas_;
    const Lighting& lighting_;
    const ShadowPass& shadows_;
    const CrevicePass* crevices_;
    Macros lightMacros_;
    /// By features and maps: those that have this image's lights.
    std::map<std::pair<std::uint32_t, unsigned long>, const Program*> prepared_;
};

} // namespace orrery
