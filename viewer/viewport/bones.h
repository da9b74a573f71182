#pragma once

#include "viewer/viewport/layer.h"

namespace orrery {

/// Draws skeletons over the scene: a dot for each bone, and a spike from it to each bone below it.
class Bones : public ViewportLayer {
public:
    bool isShown = false;

    /// The occurrence of the bone that is drawn at a pixel, or `noIndex`.
    std::size_t at(const Picture& picture, const Vec2& pixel) const;
    void paint(QPainter& painter, const Picture& picture) override;
    void describe(OverlayChoice& choice) const override;
};

/// The occurrences of the bones whose skeleton moves no mesh, so that nothing else shows them.
std::vector<std::size_t> bareBones(const Timeline& timeline);

} // namespace orrery
