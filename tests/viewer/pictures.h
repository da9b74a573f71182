#pragma once

#include "tests/support/checks.h"
#include "tests/support/scenes.h"
#include "viewer/qt_text.h"
#include "viewer/render/headless_renderer.h"

#include <QBuffer>

#include <algorithm>

/// What the suites that look at rendered images share.
namespace orrery::test {

inline const Vec2 imageSize(320, 240);

inline Picture pictureOf(Played& played) {
    return {.moment = std::make_shared<const Moment>(played.at(0)), .view = Orbit().view(imageSize), .grid = false};
}

inline Picture pictureOf(const Scene& scene, const Orbit& orbit = {}) {
    Played played(scene);
    Picture picture = pictureOf(played);
    picture.view = orbit.view(imageSize);
    return picture;
}

/// Of the pixel that shows a point.
inline QColor colorAt(const QImage& image, const Picture& picture, const Vec3& point) {
    const Vec2 pixel = picture.view.project(point).value();
    return image.pixelColor(static_cast<int>(pixel.x), static_cast<int>(pixel.y));
}

inline Vec3 levelsOf(const QColor& color) {
    return {color.red(), color.green(), color.blue()};
}

inline bool isRed(const QColor& color) {
    return color.red() > 80 && color.red() > 3 * std::max(color.green(), color.blue());
}

/// As the value of a texture in a scene file.
inline std::string textureOf(const QImage& image) {
    QBuffer file;
    image.save(&file, "png");
    return '"' + file.data().toBase64().toStdString() + '"';
}

/// Empty if the image looks like tests/viewer/references/NAME.png. Drivers may differ by a few levels anywhere, and by
/// more along edges. ORRERY_UPDATE_IMAGES=1 writes the reference instead.
inline std::string differenceFromReference(const QImage& image, const QString& name) {
    const QString path = "tests/viewer/references/" + name + ".png";
    if (qEnvironmentVariableIntValue("ORRERY_UPDATE_IMAGES") == 1)
        image.save(path, nullptr, 0);
    const QImage reference(path);
    if (reference.size() != image.size())
        return fmt::format("{} is missing, or of another size", path.toStdString());
    double sum = 0;
    int farOff = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const double gap = largest(abs(levelsOf(image.pixelColor(x, y)) - levelsOf(reference.pixelColor(x, y))));
            sum += gap;
            farOff += gap > 24 ? 1 : 0;
        }
    }
    const double pixels = image.width() * image.height();
    if (sum / pixels < 1.2 && farOff / pixels < 0.005)
        return {};
    return fmt::format("{} differs by {:.2f} levels on average, and by over 24 in {} pixels", path.toStdString(),
                       sum / pixels, farOff);
}

} // namespace orrery::test

#define VERIFY_LOOKS_LIKE(image, name) ORRERY_VERIFY_EMPTY(::orrery::test::differenceFromReference(image, name), #image)
