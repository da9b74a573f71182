#include "app/cli/render_readers.h"

#include "engine/core/text.h"
#include "engine/scene/attributes/settings.h"
#include "viewer/film/film_file.h"
#include "viewer/film/overlay_names.h"

#include <QColor>

namespace orrery::cli {

Result<TimeRange> readTimeRange(const std::string& text) {
    const auto numbers = parseNumbers(text, ':').value_or(std::vector<double>());
    if (!numbers.empty() && numbers.size() <= 3) {
        const TimeRange range{numbers[0], numbers[numbers.size() > 1 ? 1 : 0],
                              numbers.size() > 2 ? std::optional(numbers[2]) : std::nullopt};
        if (range.start >= 0 && range.start <= range.end && range.end <= attr::duration.range.max &&
            range.step.value_or(1) > 0)
            return range;
    }
    return fail("a time from 0 to {} seconds, or FROM:TO[:STEP] with FROM <= TO and STEP above 0",
                attr::duration.range.max);
}

Result<double> readFps(const std::string& text) {
    if (const auto fps = parseNumber(text); fps && *fps >= slowestFps && *fps <= fastestFps)
        return *fps;
    return fail("a rate from {} to {} frames a second", slowestFps, fastestFps);
}

Result<Shading> readShading(const std::string& text) {
    const std::string name = asciiLowerCase(text);
    if (name == "shaded")
        return Shading::Shaded;
    if (name == "wireframe")
        return Shading::Wireframe;
    if (name == "xray" || name == "x-ray")
        return Shading::XRay;
    return fail("shaded, wireframe or xray");
}

Result<BackdropChoice> readBackdrop(const std::string& text) {
    const std::string name = asciiLowerCase(text);
    if (name == "dark" || name == "light")
        return BackdropChoice{name == "dark"};
    std::optional<Vec3f> color;
    if (const auto numbers = parseNumbers(text, ','); numbers && numbers->size() == 3)
        color = Vec3f((*numbers)[0], (*numbers)[1], (*numbers)[2]);
    else if (const QColor named = QColor::fromString(name.c_str()); named.isValid() && named.alpha() == 255)
        color = Vec3f(named.redF(), named.greenF(), named.blueF());
    if (!color || *color != clamp(*color, 0.0F, 1.0F))
        return fail("dark, light, or a colour: r,g,b from 0 to 1, #rrggbb, or a name such as white");
    return BackdropChoice{dot(*color, Vec3f(0.21F, 0.72F, 0.07F)) < 0.5F, color};
}

std::string faultOfOverlay(const std::string& name) {
    OverlayKinds shown;
    ColorBy colorBy = ColorBy::Material;
    const Status known = chooseOverlay(name, shown, colorBy);
    return known ? std::string() : known.error().message;
}

} // namespace orrery::cli
