#include "engine/physics/backends/bullet/islands.h"

#include <BulletCollision/CollisionDispatch/btUnionFind.h>

#include <algorithm>

namespace orrery {

bool Island::rouse() {
    if (!isStirred && std::ranges::none_of(bodies, &BulletBody::moves))
        return false;
    for (BulletBody* body : bodies)
        if (isStirred || !body->moves())
            body->wake();
    return true;
}

void Island::settle(double seconds) {
    for (BulletBody* body : bodies)
        body->countIdleTime(seconds, !contacts.empty() || !joints.empty());
    if (std::ranges::all_of(bodies, &BulletBody::isDrowsy))
        std::ranges::for_each(bodies, &BulletBody::sleep);
}

std::vector<Island> findIslands(std::span<const std::unique_ptr<BulletBody>> bodies,
                                std::span<const ContactSet> contacts,
                                std::span<const std::unique_ptr<BulletJoint>> joints) {
    btUnionFind groups;
    groups.reset(static_cast<int>(bodies.size()));
    const auto link = [&](const BulletBody& a, const BulletBody& b) {
        if (a.isDynamic() && b.isDynamic())
            groups.unite(static_cast<int>(a.index()), static_cast<int>(b.index()));
    };
    for (const ContactSet& contact : contacts)
        link(*contact.a, *contact.b);
    for (const auto& joint : joints)
        if (joint)
            link(joint->a(), joint->b());

    std::vector<Island> islands;
    std::vector<std::size_t> islandOfGroup(bodies.size(), noIndex);
    const auto islandOf = [&](const BulletBody& body) -> Island& {
        std::size_t& index = islandOfGroup[static_cast<std::size_t>(groups.find(static_cast<int>(body.index())))];
        if (index == noIndex) {
            index = islands.size();
            islands.emplace_back();
        }
        return islands[index];
    };
    const auto islandBetween = [&](const BulletBody& a, const BulletBody& b) -> Island& {
        const BulletBody& dynamic = a.isDynamic() ? a : b;
        const BulletBody& other = a.isDynamic() ? b : a;
        Island& island = islandOf(dynamic);
        island.isStirred |= !other.isDynamic() && (other.moves() || (other.isNew() && !dynamic.isNew()));
        return island;
    };
    for (const auto& body : bodies)
        if (body && body->isDynamic())
            islandOf(*body).bodies.push_back(body.get());
    for (const ContactSet& contact : contacts)
        islandBetween(*contact.a, *contact.b).contacts.push_back(contact.points);
    for (const auto& joint : joints) {
        if (!joint)
            continue;
        Island& island = islandBetween(joint->a(), joint->b());
        island.joints.push_back(joint.get());
        island.isStirred |= joint->isDriven();
    }
    return islands;
}

} // namespace orrery
