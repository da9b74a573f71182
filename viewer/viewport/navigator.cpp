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
    });
}

View Navigator::view() const {
    const std::size_t camera = workspace_.occurrences().find(camera_);
    return camera == noIndex ? orbit_.view(size_) : View::through(workspace_.moment()->snapshot, camera, size_);
}

void Navigator::lookThrough(const Path& camera) {
    camera_ = camera;
    emit changed();
}

void Navigator::setOrthographic(bool orthographic) {
    freeOrbit().orthographic = orthographic;
    isAxisView_ = false;
    emit changed();
}

void Navigator::lookFrom(const Vec3& side) {
    Orbit& orbit = freeOrbit();
    isAxisView_ |= !orbit.orthographic;
    orbit.orthographic = true;
    orbit.yaw = glm::degrees(std::atan2(side.x + 0.0, side.z + 0.0));
    orbit.pitch = -90 * side.y;
    emit changed();
}

void Navigator::reset() {
    orbit_ = {};
    isAxisView_ = false;
    lookThrough({});
}

void Navigator::turn(const Vec2& drag) {
    freeOrbit().turn(drag * orbitDegreesPerPixel);
    leaveAxisView();
    emit changed();
}

void Navigator::look(const Vec2& drag) {
    freeOrbit().look(drag * lookDegreesPerPixel);
    leaveAxisView();
    emit changed();
}

void Navigator::pan(const Vec2& drag) {
    freeOrbit().pan(drag, size_);
    emit changed();
}

void Navigator::zoom(double factor, const Vec3& point) {
    freeOrbit().zoom(factor, point);
    emit changed();
}

void Navigator::frame(const Bounds& bounds) {
    freeOrbit().frame(bounds, size_);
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
    Orbit& orbit = freeOrbit();
    orbit.target += orbit.rotation() * direction * (orbit.distance * haste * seconds);
    emit changed();
}

} // namespace orrery
