#pragma once

#include "engine/physics/stride.h"
#include "engine/physics/world.h"

namespace orrery {

/// What a character stands on.
struct Footing {
    Vec3 normal{0};
    Vec3 velocity{0};       // Under its foot.
    double mass = infinity; // Finite for a dynamic body.
};

/// The dynamic body that takes a character's place in a backend while other dynamic bodies are near. It pushes, is
/// shoved and weighs as the character would, and when anything presses on it, the character follows it. Its legs
/// exert at most its weight.
class StandIn {
public:
    /// A character at the start of a step.
    struct Character {
        std::size_t body = 0;
        double mass = 1;
        BodyState state;
        Stride stride;
        std::optional<Footing> footing;

        bool isOnLightGround() const { return footing && footing->mass < mass; }
    };

    bool isPresent() const { return stance_ != Stance::Absent; }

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

private:
    enum class Stance : std::uint8_t {
        Absent,
        Planted, // It keeps to its ground by friction, and is put wherever the character walks.
        Striding // It has no friction, and goes at the character's velocity.
    };

    Character withinGrip(Character character) const;
    void plant(World& world, const Character& character, const BodyState& own) const;
    void stride(World& world, const Character& character) const;

    Stance stance_ = Stance::Absent;
    std::optional<Vec3> stagger_; // Its velocity across gravity, while that is not the one that it wants.
    std::optional<Vec3> carried_; // The velocity that its ground gave it in the last step.
    Vec3 load_{0};                // The velocity that what it pushes took from it in the last step. It leans into that.
};

} // namespace orrery
