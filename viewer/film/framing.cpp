#include "viewer/film/framing.h"

#include "engine/timeline/surfaces.h"
#include "viewer/viewport/markers.h"

#include <algorithm>
#include <set>
#include <utility>

namespace orrery {
namespace {

constexpr std::size_t mostSamples = 90;
/// Over all samples. Past it, a mesh counts as its box.
constexpr std::size_t mostVertices = 5'000'000;
constexpr double fill = 0.86;
/// A body is lost if it ends this many radii of the first frame's bounds below them.
constexpr double lostDepth = 2;

/// Finds the nearest eye, looking as the default orbit does, that has every point that it is given in the middle of
/// its view.
class Framer {
public:
    explicit Framer(const Vec2& size) : view_(Orbit().view(size)), toEye_(mat3_cast(conjugate(view_.pose.rotation))) {
        Vec2 slope = fill * size / 2.0 * view_.metresPerPixel(1);
        for (Frustum& frustum : frustums_)
            frustum.slope = std::exchange(slope, 0.82 * slope);
    }

    void add(const Vec3& point) {
        const Vec3 turned = toEye_ * point;
        bounds_.add(turned);
        for (auto& [slope, upper, lower] : frustums_) {
            upper = glm::max(upper, Vec2(turned) + slope * turned.z);
            lower = glm::max(lower, -Vec2(turned) + slope * turned.z);
        }
    }

    void add(const Mesh& mesh, const Placement& frame, std::size_t mostRead) {
        if (mesh.vertices.size() <= mostRead)
            for (const Vec3f& vertex : mesh.vertices)
                add(frame.apply(vertex));
        else
            for (int index = 0; index < 8; ++index)
                add(frame.apply(mesh.bounds().corner(index)));
    }

    View view() const {
        View view = view_;
        if (bounds_.isEmpty())
            return view;
        const Vec2 needed = frustums_.front().apexDepths();
        const double clearance = bounds_.radius() > 0 ? 0.2 * bounds_.radius() : view.focus;
        Vec3 eye(0, 0, std::max({needed.x, needed.y, bounds_.max.z + clearance}));
        for (const Frustum& frustum : frustums_) // On each axis, the narrowest that fits gives the middle.
            for (int axis = 0; axis < 2; ++axis)
                if (frustum.apexDepths()[axis] <= eye.z)
                    eye[axis] = (frustum.upper[axis] - frustum.lower[axis]) / 2;
        view.pose.position = view.pose.rotation * eye;
        view.focus = eye.z - bounds_.centre().z;
        return view;
    }

private:
    /// Its sides touch the points. It is along the eye's axes.
    struct Frustum {
        Vec2 slope{0};
        Vec2 upper{-infinity}; // Where its right and top sides cross z = 0.
        Vec2 lower{-infinity}; // The left and the bottom, negated.

        Vec2 apexDepths() const { return (upper + lower) / (2.0 * slope); }
    };

    View view_;
    Mat3 toEye_;
    Bounds bounds_;
    std::array<Frustum, 10> frustums_; // Ever narrower.
};

Picture pictureAt(const Shot& shot, double time) {
    return {.moment = std::make_shared<const Moment>(Moment::of(shot.playback, time)), .onlyWorld = shot.onlyWorld};
}

/// Those that physics has taken far below the rest. None if nothing is left behind.
std::set<const Surface*> lostSurfaces(const Shot& shot, const Bounds& atStart) {
    const Picture end = pictureAt(shot, shot.times.last());
    const auto isSimulated = [&](std::size_t occurrence) {
        for (; occurrence != noIndex; occurrence = shot.playback->occurrences()[occurrence].parent)
            if (end.moment->stateOf(occurrence))
                return true;
        return false;
    };
    std::set<const Surface*> lost;
    bool isAnyLeft = false;
    for (const Surface& surface : shot.playback->timeline->surfaces()) {
        if (!end.shows(surface.occurrence))
            continue;
        const double top = roughBounds(end.moment->tableau, surface).max.y;
        if (top < atStart.min.y - lostDepth * atStart.radius() && isSimulated(surface.occurrence))
            lost.insert(&surface);
        else
            isAnyLeft = true;
    }
    if (!isAnyLeft || atStart.isEmpty())
        lost.clear();
    return lost;
}

} // namespace

Result<View> steadyView(const Shot& shot, const Progress& progress) {
    const Timeline& timeline = *shot.playback->timeline;
    const std::size_t steps = shot.times.count() - 1;
    const std::size_t samples = std::min(steps, mostSamples) + 1;
    const std::size_t mostRead = mostVertices / samples / (timeline.surfaces().size() + timeline.sketches().size() + 1);
    const Bounds atStart = pictureAt(shot, shot.times.start).boundsOf();
    const std::set<const Surface*> lost = lostSurfaces(shot, atStart);

    Framer framer(Vec2(shot.size.width(), shot.size.height()));
    for (std::size_t sample = 0; sample < samples; ++sample) {
        ORRERY_TRY(progress.reach(static_cast<double>(sample) / static_cast<double>(samples), "Framing"));
        const Picture picture = pictureAt(shot, shot.times.at(sample == 0 ? 0 : sample * steps / (samples - 1)));
        const Tableau& tableau = picture.moment->tableau;
        for (const std::span<const Surface> surfaces : {timeline.surfaces(), timeline.sketches()})
            for (const Surface& surface : surfaces) {
                if (!picture.shows(surface.occurrence) ||
                    (lost.contains(&surface) && roughBounds(tableau, surface).max.y < atStart.min.y))
                    continue;
                const Shape& shape = tableau.shapeOf(surface);
                framer.add(*shape.mesh, shape.meshPlacement(tableau.placements[surface.occurrence]), mostRead);
            }
        for (const Vec3& point : marksToFrame(picture))
            framer.add(point);
    }
    return framer.view();
}

} // namespace orrery
