#pragma once

#include "engine/physics/backends/box2d/body.h"

namespace orrery::flat {

/// Where two pieces of silhouette meet.
struct Touch {
    using Key = std::array<std::size_t, 4>; // The bodies in order, then the piece of each.

    Key key{};
    std::size_t count = 0;
    b2Vec2 normal{0, 0}; // From the second body towards the first.
    std::array<b2Vec2, 2> points{};
    std::array<float, 2> separations{};
    std::array<float, 2> pushes{};
    std::array<float, 2> frictions{};
};

/// In the order of their keys.
using Touches = std::vector<Touch>;

/// What the solver would start the next step from.
Touches warmStartsOf(b2World& world);
void applyWarmStarts(const Touches& touches, b2World& world);

/// Decides which bodies collide and how they bounce, and notes the impulses of a step.
class ContactRules : public b2ContactFilter, public b2ContactListener {
public:
    ContactRules(const LayerMatrix& layers, Touches touches) : layers_(layers), touches_(std::move(touches)) {}

    void attachTo(b2World& world);
    void prepareSubstep(double seconds) { seconds_ = static_cast<float>(seconds); }
    void finishStep(b2World& world);
    void forget(std::size_t body);

    const Touches& touches() const { return touches_; }
    void list(std::vector<Contact>& contacts) const;

private:
    bool ShouldCollide(b2Fixture* first, b2Fixture* second) override;
    void PreSolve(b2Contact* contact, const b2Manifold* before) override;
    void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override;

    LayerMatrix layers_;
    Touches touches_;
    Touches solved_; // In this step so far, unsorted. Substeps and impacts repeat a key.
    float seconds_ = 0;
};

} // namespace orrery::flat
