#pragma once

#include "tests/viewer/pictures.h"

#include <glm/gtc/color_space.hpp>

/// A test card, for the suites that compare single pixels with formulas.
namespace orrery::test {

inline const Orbit front{.target = Vec3(0), .yaw = 0, .pitch = 0, .distance = 4, .orthographic = true};

/// `/Card`, a square of 2 m that faces +Z, with material 1 and an upright image. `/Sun` shines straight at it, and is
/// the only light. `material` and `shape` hold more members, each after a comma.
inline Scene cardScene(std::string_view material, std::string_view shape = {}) {
    return sceneOf(fmt::format(R"({{"id": 1, "name": "Card", "material": 1, "shape": {{"type": "mesh",
            "vertices": [[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]], "triangles": [[0, 1, 2], [0, 2, 3]],
            "uvs": [[0, 1], [1, 1], [1, 0], [0, 0]] {}}}}}, {{"id": 2, "name": "Sun", "type": "light"}})",
                               shape),
                   fmt::format(R"("materials": [{{"id": 1 {}}}],
                                  "settings": {{"tone_mapping": "none", "environment_light": 0}})",
                               material));
}

/// A texture of one row.
inline std::string stripes(std::initializer_list<QColor> colors) {
    QImage image(static_cast<int>(colors.size()), 1, QImage::Format_ARGB32);
    for (int x = 0; const QColor& color : colors)
        image.setPixelColor(x++, 0, color);
    return textureOf(image);
}

inline Vec3 levelsOfLight(const Vec3& light) {
    return 255.0 * convertLinearToSRGB(light, 2.4);
}

/// Of the pixel that shows a point, before black.
inline Vec3 levelsAt(HeadlessRenderer& renderer, Picture picture, const Vec3& point) {
    picture.backdrop = {Vec3f(0), Vec3f(0)};
    picture.antialiased = false;
    return levelsOf(colorAt(must(renderer.render(picture)), picture, point));
}

} // namespace orrery::test
