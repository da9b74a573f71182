#include "engine/physics/backends/box2d/contacts.h"

#include "engine/physics/backends/box2d/seams.h"

#include <algorithm>
#include <utility>

namespace orrery::flat {
namespace {

constexpr double slowestBounce = 0.05 * unitsPerMetre;

const Body& ownerOf(b2Fixture& fixture) {
    return *Body::of(*fixture.GetBody());
}

Touch touchOf(b2Contact& contact) {
    b2Fixture& a = *contact.GetFixtureA();
    b2Fixture& b = *contact.GetFixtureB();
    b2WorldManifold where;
    contact.GetWorldManifold(&where);
    Touch touch{{ownerOf(b).number(), ownerOf(a).number(), b.GetUserData().pointer, a.GetUserData().pointer},
                static_cast<std::size_t>(contact.GetManifold()->pointCount),
                where.normal};
    if (touch.key[0] > touch.key[1]) {
        touch.key = {touch.key[1], touch.key[0], touch.key[3], touch.key[2]};
        touch.normal = -touch.normal;
    }
    // After a bounce the two have parted, and the slower is nearer to where they met.
    const bool isASlower =
        a.GetBody()->GetLinearVelocity().LengthSquared() < b.GetBody()->GetLinearVelocity().LengthSquared();
    for (std::size_t point = 0; point < touch.count; ++point) {
        const float parted = std::max(where.separations[point], 0.0F);
        touch.points[point] = where.points[point] + (isASlower ? -parted : parted) / 2 * where.normal;
        touch.separations[point] = where.separations[point];
        touch.pushes[point] = contact.GetManifold()->points[point].normalImpulse;
        touch.frictions[point] = contact.GetManifold()->points[point].tangentImpulse;
    }
    return touch;
}

const Touch* find(const Touches& touches, const Touch::Key& key) {
    const auto found = std::ranges::lower_bound(touches, key, {}, &Touch::key);
    return found != touches.end() && found->key == key ? &*found : nullptr;
}

/// Of each key the last is kept, with the impulses of them all.
Touches merged(Touches touches) {
    std::ranges::stable_sort(touches, {}, &Touch::key);
    Touches result;
    for (Touch& touch : touches) {
        if (!result.empty() && result.back().key == touch.key) {
            for (std::size_t point = 0; point < result.back().count; ++point)
                touch.pushes[std::min(point, touch.count - 1)] += result.back().pushes[point];
            result.pop_back();
        }
        result.push_back(touch);
    }
    return result;
}

/// Box2D bounces back the speed that gravity adds in the step of the impact too, so a lively ball would never stop.
float restitutionOf(b2Contact& contact, float seconds) {
    const Body& a = ownerOf(*contact.GetFixtureA());
    const Body& b = ownerOf(*contact.GetFixtureB());
    const auto restitution = static_cast<float>(std::max(a.properties().restitution, b.properties().restitution));
    if (restitution == 0)
        return 0;
    b2WorldManifold where;
    contact.GetWorldManifold(&where);
    float approach = 0;
    for (const b2Vec2& point : std::span(where.points, static_cast<std::size_t>(contact.GetManifold()->pointCount)))
        approach = std::max(approach, b2Dot(where.normal, a.live().GetLinearVelocityFromWorldPoint(point) -
                                                              b.live().GetLinearVelocityFromWorldPoint(point)));
    const float fall = std::max(b2Dot(where.normal, a.pendingFall(seconds) - b.pendingFall(seconds)), 0.0F);
    return approach > slowestBounce ? restitution * approach / (approach + fall) : 0;
}

} // namespace

Touches warmStartsOf(b2World& world) {
    Touches touches;
    for (b2Contact* contact = world.GetContactList(); contact; contact = contact->GetNext())
        if (contact->IsTouching())
            touches.push_back(touchOf(*contact));
    return merged(std::move(touches));
}

/// Points are matched by where they are, since Box2D may now have the two pieces the other way round.
void applyWarmStarts(const Touches& touches, b2World& world) {
    for (b2Contact* contact = world.GetContactList(); contact; contact = contact->GetNext()) {
        if (!contact->IsTouching())
            continue;
        const Touch now = touchOf(*contact);
        const Touch* saved = find(touches, now.key);
        for (std::size_t point = 0; saved && point < saved->count; ++point) {
            const auto distanceTo = [&](std::size_t to) { return b2Distance(now.points[to], saved->points[point]); };
            b2ManifoldPoint& nearest =
                contact->GetManifold()->points[distanceTo(now.count - 1) < distanceTo(0) ? 1 : 0];
            nearest.normalImpulse += saved->pushes[point];
            nearest.tangentImpulse += saved->frictions[point];
        }
    }
}

void ContactRules::attachTo(b2World& world) {
    world.SetContactFilter(this);
    world.SetContactListener(this);

    // The bounds of a body that has blown up meet everything, so this speck brings it to `ShouldCollide` in time.
    const b2BodyDef atOrigin;
    const b2CircleShape speck;
    world.CreateBody(&atOrigin)->CreateFixture(&speck, 0);
}

bool ContactRules::ShouldCollide(b2Fixture* first, b2Fixture* second) {
    for (b2Body* body : {first->GetBody(), second->GetBody()})
        if (!body->GetPosition().IsValid())
            body->GetWorld()->SetContinuousPhysics(false); // Its time of impact would abort the program.
    const Body* a = Body::of(*first->GetBody());
    const Body* b = Body::of(*second->GetBody());
    return a && b && a->properties().carrier != b->number() && b->properties().carrier != a->number() &&
           !layers_.ignores(a->properties().layer, b->properties().layer);
}

void ContactRules::PreSolve(b2Contact* contact, const b2Manifold* /*before*/) {
    contact->SetEnabled(!isAtSeam(*contact));
    contact->SetRestitution(restitutionOf(*contact, seconds_));
}

void ContactRules::PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) {
    Touch& touch = solved_.emplace_back(touchOf(*contact));
    touch.pushes = {impulse->normalImpulses[0], impulse->count > 1 ? impulse->normalImpulses[1] : 0};
}

void ContactRules::finishStep(b2World& world) {
    for (b2Contact* contact = world.GetContactList(); contact; contact = contact->GetNext()) {
        if (!contact->IsTouching() || !contact->IsEnabled() || contact->GetFixtureA()->GetBody()->IsAwake() ||
            contact->GetFixtureB()->GetBody()->IsAwake())
            continue;
        const Touch asleep = touchOf(*contact);
        const Touch* last = find(touches_, asleep.key);
        solved_.push_back(last ? *last : asleep);
    }
    touches_ = merged(std::exchange(solved_, {}));
}

void ContactRules::forget(std::size_t body) {
    std::erase_if(touches_, [&](const Touch& touch) { return touch.key[0] == body || touch.key[1] == body; });
}

void ContactRules::list(std::vector<Contact>& contacts) const {
    for (const Touch& touch : touches_)
        for (std::size_t point = 0; point < touch.count; ++point)
            contacts.push_back(
                {touch.key[0], touch.key[1], toMetres(touch.points[point]), Vec3(touch.normal.x, touch.normal.y, 0),
                 (touch.separations[point] + slop) / unitsPerMetre, touch.pushes[point] / unitsPerMetre});
}

} // namespace orrery::flat
