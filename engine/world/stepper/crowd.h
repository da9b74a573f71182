#pragma once

#include "engine/physics/character.h"
#include "engine/physics/stand_in.h"
#include "engine/world/stepper/body_index.h"
#include "engine/world/stepper/jump_watch.h"

#include <map>

namespace orrery {

/// What a character's next steps depend on, besides its `BodyState`.
struct CharacterState {
    StandIn standIn;
    std::optional<Brush> ground;
    std::vector<Brush> brushes; // What it touches, or has only just left.
    bool isPressed = false;     // In the last step, by a dynamic body other than its ground.
    Vec3 shove{0};              // The sum of the normals along which it was.
    Quat keyed = noRotation;    // The value of its rotation keys.
    Quat unturned = noRotation; // What it still owes them, about its own axes.
};

/// By body.
using Characters = std::map<std::size_t, CharacterState>;

/// Takes the characters of a world through one of its steps.
class Crowd {
public:
    /// All as the stepper has them, once the kinematic bodies have their new poses.
    struct Surroundings {
        const WorldDef& def;
        const Colliders& colliders;
        const Colliders& collidersBefore;
        std::int64_t step; // That is being taken.
        Frame& frame;
        std::span<Presence> bodies;
        std::span<const Presence> before;
        const std::map<std::size_t, Vec3>& ownGravity;
        BodyIndex& index;
        JumpWatch& jumps;
        World& world;
    };

    Crowd(const Surroundings& surroundings, Characters& characters) : at_(surroundings), characters_(characters) {}

    /// Before the backend's step: gives a stand-in to each character that a dynamic body may reach.
    void prepare();
    /// After it. The contacts are the backend's, and gain those of the characters.
    void walk(std::vector<Contact>& contacts);

private:
    class Neighbours;

    Arrangement now() const { return {at_.def, at_.colliders, at_.bodies, at_.step}; }
    bool isA(std::size_t body, BodyType type) const { return at_.bodies[body].type == type; }
    bool collide(std::size_t a, std::size_t b) const;
    bool isShoved(std::size_t body) const;
    /// Where a body would have been a step ago, had it moved as a whole the way its surface does near the point.
    Pose poseBefore(std::size_t body, const Vec3& point) const;
    Vec3 velocityAt(std::size_t body, const Vec3& point) const;
    StandIn::Character describe(std::size_t body, const CharacterState& own) const;
    std::optional<double> greatestTravel() const;
    bool isWithinReach(const StandIn::Character& character, double reach) const;
    bool pushes(const StandIn::Character& character, const CharacterState& own) const;
    Vec3 gravityOn(std::size_t body) const;
    void beginRecoils();
    void endRecoils();
    void feelShoves(std::vector<Contact>& contacts);
    Quat facingOf(std::size_t body, const CharacterState& own, const Quat& keyed) const;
    void walkOne(std::size_t body, CharacterState& own, std::vector<Contact>& contacts);
    std::optional<Walked> climbLoose(const StandIn::Character& wanting, const CharacterState& own,
                                     const ObstacleSearch& search) const;
    void reportTouches(const StandIn::Character& character, CharacterState& own, Walked walked,
                       const Neighbours& neighbours, std::vector<Contact>& contacts) const;

    Surroundings at_;
    Characters& characters_;
};

} // namespace orrery
