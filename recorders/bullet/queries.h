#pragma once

#include "recorders/bullet/shapes.h"

#include <algorithm>
#include <optional>
#include <string>

namespace orrery::detail {

/// A query and its result, which needs nothing of the program's any more.
struct AskedQuery {
    OrreryQuery query;
    std::string tag;
    std::vector<OrreryHit> hits;
    ShapeStore store;
    std::optional<OrreryShape> shape;

    AskedQuery(const char* name, const btVector3& from, const btVector3& to, int mask)
        : query(orreryRay(nullptr, vecOf(from), vecOf(to))), tag(name ? name : "") {
        query.mask = static_cast<uint32_t>(mask);
        query.hitsTriggers = true;
    }

    void setShape(const btCollisionShape& cast, const btTransform& start) {
        shape = store.whole(store.describe(cast));
        query.rotation = turnOf(start.getBasis());
    }

    /// A moving body around the start that the callback turns down is the one that asks.
    void refuse(const btBroadphaseProxy* proxy) {
        const btVector3 start(btScalar(query.from.x), btScalar(query.from.y), btScalar(query.from.z));
        const auto* object = proxy ? static_cast<const btCollisionObject*>(proxy->m_clientObject) : nullptr;
        if (object && !object->isStaticObject() && TestPointAgainstAabb2(proxy->m_aabbMin, proxy->m_aabbMax, start))
            query.asker = object;
    }

    /// A callback that shortens the cast wants the nearest hit alone.
    void accept(const OrreryHit& hit, bool shortens) {
        if (shortens)
            hits.clear();
        query.listsAllHits = !shortens;
        hits.push_back(hit);
    }

    void record(OrreryWorld* world) {
        std::stable_sort(hits.begin(), hits.end(), [](const auto& a, const auto& b) { return a.share < b.share; });
        query.tag = tag.c_str();
        query.shape = shape ? &*shape : nullptr;
        query.hits = hits.data();
        query.hitCount = hits.size();
        orreryAddQuery(world, &query);
    }
};

/// Stands in for the program's callback, passes everything on, and sees what that accepts.
template <class Callback>
class Tap : public Callback {
public:
    Tap(Callback& program, AskedQuery& asked) : Callback(program), program_(program), asked_(asked) {}

    bool needsCollision(btBroadphaseProxy* proxy) const override {
        const bool isNeeded = program_.needsCollision(proxy);
        if (!isNeeded && !asked_.query.asker)
            asked_.refuse(proxy);
        return isNeeded;
    }

protected:
    /// Bullet reads the callback's fields as it goes.
    void copyFields() { static_cast<Callback&>(*this) = program_; }

    Callback& program_;
    AskedQuery& asked_;
};

class RayTap : public Tap<btCollisionWorld::RayResultCallback> {
public:
    using Tap::Tap;

    btScalar addSingleResult(btCollisionWorld::LocalRayResult& result, bool isInWorld) override {
        const btCollisionObject* object = result.m_collisionObject;
        const btBroadphaseProxy* proxy = object->getBroadphaseHandle();
        const btVector3& normal = result.m_hitNormalLocal;
        const OrreryVec &from = asked_.query.from, &to = asked_.query.to;
        const double share = result.m_hitFraction;
        const OrreryHit hit{
            object,
            {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share, from.z + (to.z - from.z) * share},
            vecOf(isInWorld ? normal : object->getWorldTransform().getBasis() * normal),
            share};
        const btScalar answer = program_.addSingleResult(result, isInWorld);
        const bool shortens = program_.m_closestHitFraction < m_closestHitFraction;
        if (shortens || program_.m_collisionObject == object || answer == share)
            asked_.accept(hit, shortens);
        else
            asked_.refuse(proxy);
        copyFields();
        return answer;
    }
};

class SweepTap : public Tap<btCollisionWorld::ConvexResultCallback> {
public:
    using Tap::Tap;

    btScalar addSingleResult(btCollisionWorld::LocalConvexResult& result, bool isInWorld) override {
        const btCollisionObject* object = result.m_hitCollisionObject;
        const btBroadphaseProxy* proxy = object->getBroadphaseHandle();
        const btVector3& normal = result.m_hitNormalLocal;
        const OrreryHit hit{object, vecOf(result.m_hitPointLocal), // Which is in the world, despite its name.
                            vecOf(isInWorld ? normal : object->getWorldTransform().getBasis() * normal),
                            result.m_hitFraction};
        const btScalar answer = program_.addSingleResult(result, isInWorld);
        const bool shortens = program_.m_closestHitFraction < m_closestHitFraction;
        if (shortens || answer == hit.share)
            asked_.accept(hit, shortens);
        else
            asked_.refuse(proxy);
        copyFields();
        return answer;
    }
};

/// Lists each body that the asker touches once.
class OverlapTap : public Tap<btCollisionWorld::ContactResultCallback> {
public:
    using Tap::Tap;

    btScalar addSingleResult(btManifoldPoint& point, const btCollisionObjectWrapper* first, int firstPart,
                             int firstIndex, const btCollisionObjectWrapper* second, int secondPart,
                             int secondIndex) override {
        const bool isSecond = first->getCollisionObject() == asked_.query.asker;
        const OrreryHit hit{(isSecond ? second : first)->getCollisionObject(),
                            vecOf(isSecond ? point.m_positionWorldOnB : point.m_positionWorldOnA),
                            vecOf(isSecond ? point.m_normalWorldOnB : -point.m_normalWorldOnB), 0};
        if (std::none_of(asked_.hits.begin(), asked_.hits.end(), [&](const auto& old) { return old.body == hit.body; }))
            asked_.hits.push_back(hit);
        const btScalar answer =
            program_.addSingleResult(point, first, firstPart, firstIndex, second, secondPart, secondIndex);
        copyFields();
        return answer;
    }
};

inline AskedQuery sweepOf(const char* tag, const btConvexShape& shape, const btTransform& from, const btTransform& to,
                          int mask) {
    AskedQuery asked(tag, from.getOrigin(), to.getOrigin(), mask);
    asked.setShape(shape, from);
    return asked;
}

inline AskedQuery overlapOf(const char* tag, const btCollisionObject& object, int mask) {
    const btTransform& place = object.getWorldTransform();
    AskedQuery asked(tag, place.getOrigin(), place.getOrigin(), mask);
    asked.setShape(*object.getCollisionShape(), place);
    asked.query.asker = &object;
    asked.query.listsAllHits = true;
    return asked;
}

} // namespace orrery::detail
