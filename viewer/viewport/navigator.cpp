#include "viewer/viewport/navigator.h"

#include <QGuiApplication>

namespace orrery {
namespace {

constexpr double orbitDegreesPerPixel = 0.35;
constexpr double lookDegreesPerPixel = 0.18;

Vec3 flightDirection(int key) {
    switch (key) {
    case Qt::Key_W: return {0, 0, -1};
    case Qt::Key_S: return {0, 0, 1};
    case Qt::Key_A: return {-1, 0, 0};
    case Qt::Key_D: return {1, 0, 0};
    case Qt::Key_Q: return {0, -1, 0};
    case Qt::Key_E: return {0, 1, 0};
    default: return Vec3(0);
    }
}

} // namespace

Navigator::Navigator(Workspace& workspace) : workspace_(workspace) {
    flightTimer_.setInterval(16);
    connect(&flightTimer_, &QTimer::timeout, this, &Navigator::fly);
    connect(&workspace, &Workspace::sceneChanged, this, [this] {
        if (!workspace_.scene().contains(camera_))
            lookThrough({});
        if (flatWorld_ && workspace_.playback()->findWorld(*flatWorld_) == noIndex)
            face(std::nullopt);
        if (std::erase_if(followed_, [this](const Path& path) { return !workspace_.scene().contains(path); }) > 0)
            followedAt_ = middleOfFollowed();
    });
}

View Navigator::view() const {
    if (const auto frame = plane()) {
        const Vec2 centre(frame->inverse().apply(orbit_.target));
        return {*frame * Pose{Vec3(centre, orbit_.distance)}, orbit_.fov, orbit_.distance, true, size_};
    }
    const std::size_t camera = workspace_.occurrences().find(camera_);
    return camera == noIndex ? orbit_.view(size_) : View::through(workspace_.moment()->tableau, camera, size_);
}

void Navigator::lookThrough(const Path& camera) {
    if (!camera.empty()) {
        leaveFlatView();
        followed_.clear();
    }
    camera_ = camera;
    emit changed();
}

void Navigator::setOrthographic(bool orthographic) {
    leaveFlatView();
    freeOrbit().orthographic = orthographic;
    isAxisView_ = false;
    emit changed();
}

void Navigator::lookFrom(const Vec3& side) {
    leaveFlatView();
    Orbit& orbit = freeOrbit();
    isAxisView_ |= !orbit.orthographic;
    orbit.orthographic = true;
    orbit.yaw = glm::degrees(std::atan2(side.x + 0.0, side.z + 0.0));
    orbit.pitch = -90 * side.y;
    emit changed();
}

void Navigator::face(const std::optional<WorldId>& world) {
    leaveFlatView();
    if (world)
        freeOrbit();
    flatWorld_ = world;
    emit changed();
}

std::optional<Pose> Navigator::plane() const {
    if (!flatWorld_)
        return std::nullopt;
    return workspace_.moment()->tableau.placementOf(workspace_.occurrences().find(flatWorld_->root)).pose;
}

void Navigator::reset() {
    setOrbit({});
}

void Navigator::setOrbit(const Orbit& orbit) {
    flatWorld_.reset();
    orbit_ = orbit;
    isAxisView_ = false;
    followed_.clear();
    lookThrough({});
}

void Navigator::follow(std::vector<Path> paths) {
    followed_ = std::move(paths);
    followedAt_.reset();
    if (!followed_.empty())
        freeOrbit();
    keepUp();
    emit changed();
}

void Navigator::keepUp() {
    const auto middle = middleOfFollowed();
    if (!middle || middle == followedAt_)
        return;
    orbit_.target = followedAt_ ? orbit_.target + (*middle - *followedAt_) : *middle;
    followedAt_ = middle;
    emit changed();
}

std::optional<Vec3> Navigator::middleOfFollowed() const {
    Bounds places;
    for (const Path& path : followed_) {
        const Tableau& tableau = workspace_.moment()->tableau;
        const std::size_t occurrence = workspace_.occurrences().find(path);
        if (occurrence != noIndex && tableau.appearances[occurrence].exists &&
            isFinite(tableau.placements[occurrence].pose.position))
            places.add(tableau.placements[occurrence].pose.position);
    }
    return places.isEmpty() ? std::nullopt : std::optional(places.centre());
}

void Navigator::turn(const Vec2& drag) {
    if (flatWorld_)
        return pan(drag);
    freeOrbit().turn(drag * orbitDegreesPerPixel);
    leaveAxisView();
    emit changed();
}

void Navigator::look(const Vec2& drag) {
    if (flatWorld_)
        return pan(drag);
    freeOrbit().look(drag * lookDegreesPerPixel);
    leaveAxisView();
    emit changed();
}

void Navigator::pan(const Vec2& drag) {
    if (const auto frame = plane())
        orbit_.target += frame->rotation * Vec3(-drag.x, drag.y, 0) * view().metresPerPixel(orbit_.distance);
    else
        freeOrbit().pan(drag, size_);
    emit changed();
}

void Navigator::zoom(double factor, const Vec3& point) {
    freeOrbit().zoom(factor, point);
    emit changed();
}

void Navigator::frame(const Bounds& bounds) {
    if (const auto frame = plane(); frame && !bounds.isEmpty()) {
        Bounds flat = transformed(bounds, {frame->inverse()});
        flat.min.z = flat.max.z = 0;
        Orbit front{.yaw = 0, .pitch = 0, .distance = orbit_.distance, .fov = orbit_.fov, .orthographic = true};
        front.frame(flat, size_);
        orbit_.target = frame->apply(front.target);
        orbit_.distance = front.distance;
    } else {
        freeOrbit().frame(bounds, size_);
    }
    emit changed();
}

bool Navigator::isFlightKey(int key) {
    return flightDirection(key) != Vec3(0);
}

void Navigator::setFlightKey(int key, bool held) {
    if (held)
        flightKeys_.insert(key);
    else
        flightKeys_.erase(key);
    if (flightKeys_.empty()) {
        flightTimer_.stop();
    } else if (!flightTimer_.isActive()) {
        flightClock_.start();
        flightTimer_.start();
    }
}

void Navigator::stopFlying() {
    flightKeys_.clear();
    flightTimer_.stop();
}

Orbit& Navigator::freeOrbit() {
    if (!camera_.empty())
        orbit_ = Orbit::from(view());
    camera_.clear();
    return orbit_;
}

void Navigator::leaveFlatView() {
    if (!flatWorld_)
        return;
    if (workspace_.scene().contains(flatWorld_->root))
        orbit_.target = Orbit::from(view()).target;
    flatWorld_.reset();
}

void Navigator::leaveAxisView() {
    if (std::exchange(isAxisView_, false))
        orbit_.orthographic = false;
}

void Navigator::fly() {
    Vec3 direction(0);
    for (const int key : flightKeys_)
        direction += flightDirection(key);
    const double seconds = std::min(static_cast<double>(flightClock_.restart()) / 1000, 0.25);
    const double haste = QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier) ? 3 : 0.7;
    if (flatWorld_)
        direction = {direction.x, direction.y - direction.z, 0};
    Orbit& orbit = freeOrbit();
    orbit.target += view().pose.rotation * direction * (orbit.distance * haste * seconds);
    emit changed();
}

} // namespace orrery
