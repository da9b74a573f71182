#pragma once

#include "viewer/render/view.h"
#include "viewer/workspace.h"

#include <set>

namespace orrery {

/// Where the viewport looks from: a free orbit, the plane of a 2D world, or a camera until the user moves away from it.
class Navigator : public QObject {
    Q_OBJECT
public:
    explicit Navigator(Workspace& workspace);

    View view() const;
    void setSize(const Vec2& size) { size_ = size; }
    /// Empty for the free view.
    const Path& camera() const { return camera_; }
    void lookThrough(const Path& camera);
    bool isOrthographic() const { return flatWorld_ || (camera_.empty() && orbit_.orthographic); }
    void setOrthographic(bool orthographic);
    /// Orthographic from that side, until the view is next turned.
    void lookFrom(const Vec3& side);
    /// Orthographic and square on to a 2D world, with turning made into panning. Nothing returns to the orbit.
    void face(const std::optional<WorldId>& world);
    const std::optional<WorldId>& flatWorld() const { return flatWorld_; }
    /// The frame of the world that it faces, at the playhead.
    std::optional<Pose> plane() const;
    void reset();
    const Orbit& orbit() const { return orbit_; }
    /// It leaves any camera and any 2D world.
    void setOrbit(const Orbit& orbit);

    /// Puts the middle of these nodes in the middle of the view, which from then on moves as they do. None ends it.
    void follow(std::vector<Path> paths);
    const std::vector<Path>& followed() const { return followed_; }
    /// Moves the view as far as what it follows has moved.
    void keepUp();

    /// These take pixels.
    void turn(const Vec2& drag);
    void look(const Vec2& drag);
    void pan(const Vec2& drag);
    void zoom(double factor, const Vec3& point);
    void frame(const Bounds& bounds);

    static bool isFlightKey(int key);
    void setFlightKey(int key, bool held);
    void stopFlying();

signals:
    void changed();

private:
    Orbit& freeOrbit();
    void leaveFlatView();
    void leaveAxisView();
    void fly();
    /// Nothing while none of them exists.
    std::optional<Vec3> middleOfFollowed() const;

    Workspace& workspace_;
    Orbit orbit_;
    Path camera_;
    std::optional<WorldId> flatWorld_; // The orbit then gives only the target and the distance.
    std::vector<Path> followed_;
    std::optional<Vec3> followedAt_;
    Vec2 size_{1, 1};
    bool isAxisView_ = false;
    std::set<int> flightKeys_;
    QTimer flightTimer_;
    QElapsedTimer flightClock_;
};

} // namespace orrery
