#pragma once

#include "engine/physics/stride.h"
#include "engine/physics/world.h"

namespace orrery {

/// What a character stands on.
struct Footing {
    Vec3 normal{0};
    Vec3 velocity{0};       // Under its foot.
    double mass = infinity; // Finite for a dynamic body, which alone has the rest.
    std::size_t body = noIndex;
    Vec3 arm{0}; // From its centre of mass to the foot.
    double friction = 0;
};

/// The dynamic body that takes a character's place in a backend while other dynamic bodies are near. It pushes, is
/// shoved and weighs as the character would, and when anything presses on it, the character follows it. Its legs
/// exert at most its weight. On dynamic ground it holds the character's momentum, and whatever it gains across gravity,
/// the ground loses.
class StandIn {
public:
    /// A character at the start of a step.
    struct Character {
        std::size_t body = 0;
        double mass = 1;
        BodyState state;
        Stride stride;
        std::optional<Footing> footing;

        bool isOnLooseGround() const { return footing && footing->mass < infinity; }
        bool isOnLightGround() const { return footing && footing->mass < mass; }
    };

    /// A step of striding on dynamic ground. All is across gravity.
    struct Thrust {
        std::size_t ground = noIndex;
        Vec3 recoil{0};     // The acceleration that the caller owes the ground throughout the world's step.
        Vec3 carry{0};      // The velocity under its foot at the start.
        Vec3 gain{0};       // What its legs add to its velocity.
        Vec3 unhindered{0}; // Its velocity after the step, if nothing meets it.
    };

    bool isPresent() const { return stance_ != Stance::Absent; }
    /// After `prepare`.
    const Thrust& thrust() const { return thrust_; }

    /// Before the world's step. `pushes` says that it is walking into a dynamic body.
    void prepare(World& world, const Character& character, const BodyProperties& properties,
                 const std::shared_ptr<const Collider>& collider, bool pushes);
    void leave(World& world, std::size_t body);
    /// When the backend has been made anew.
    void forgetBackend() { stance_ = Stance::Absent; }

    /// After the world's step: changes the character's stride and state by what has become of the stand-in.
    /// `isPressed` says that a dynamic body other than its ground has met it.
    void steer(const World& world, Character& character, bool isPressed);
    /// After `steer`: if the character has lost most of its pace, the stride that it would have taken.
    std::optional<Stride> hinderedStride(const Character& wanting) const;
    void recover() { stagger_.reset(); }
    /// After the walk: where the character that `steer` has changed got to.
    void arrive(const Character& steered, const Vec3& position, bool isOnLooseGround);

private:
    enum class Stance : std::uint8_t {
        Absent,
        Planted, // It keeps to its ground by friction, and is put wherever the character walks.
        Striding // It has no friction, and goes at the character's velocity.
    };

    Vec3 levelVelocityOf(const Character& character) const;
    void plant(World& world, const Character& character, const BodyState& own) const;
    void plantOnLoose(World& world, const Character& character, const BodyState& own);
    void stride(World& world, const Character& character) const;
    void strideOnLoose(World& world, const Character& character, const Thrust& last);
    void followOnLoose(Character& character, const BodyState& own, bool isPressed);

    Stance stance_ = Stance::Absent;
    std::optional<Vec3> stagger_; // Its velocity across gravity, on dynamic ground or while it is not the one wanted.
    std::optional<Vec3> carried_; // The velocity that its ground gave it in the last step.
    Vec3 load_{0};                // The velocity that what it pushes took from it in the last step. It leans into that.
    Vec3 pace_{0};      // Planted on dynamic ground: the part of the character's velocity that the stand-in leaves out.
    Vec3 hindrance_{0}; // And the part of its walk that it had no room for in the last step.
    Thrust thrust_;
    bool hasWalked_ = false;
};

} // namespace orrery
