#pragma once

#include "recorders/bullet/multibodies.h"

#include <unordered_map>

namespace orrery::detail {

/// The pairs of bodies that never collide, for another reason than a joint between them. Either body may say so.
class IgnoredPairs {
public:
    void collect(btCollisionObject& object) {
        const int count = object.getNumObjectsWithoutCollision();
        const btRigidBody* rigid = btRigidBody::upcast(&object);
        if (count > (rigid ? rigid->getNumConstraintRefs() : 0))
            for (int index = 0; index < count; ++index)
                collected_.emplace_back(&object, object.getObjectWithoutCollision(index));
    }

    void collect(const btMultiBody& body, int link) {
        if (body.hasSelfCollision() &&
            (body.getLink(link).m_flags & BT_MULTIBODYLINKFLAGS_DISABLE_ALL_PARENT_COLLISION))
            for (int ancestor = link; ancestor >= 0;)
                collected_.emplace_back(keyOf(body, link), keyOf(body, ancestor = body.getLink(ancestor).m_parent));
    }

    /// Takes what has been collected for the truth. If that is news, it gives every body of a pair, old or new.
    std::vector<OrreryKey> settle() {
        std::vector<OrreryKey> affected;
        if (collected_ != pairs_) {
            for (const auto& [body, others] : others_)
                affected.push_back(body);
            others_.clear();
            for (const auto& [a, b] : pairs_ = collected_) {
                others_[a].push_back(b);
                others_[b].push_back(a);
                affected.insert(affected.end(), {a, b});
            }
        }
        collected_.clear();
        return affected;
    }

    void describe(OrreryKey key, OrreryBody& body) const {
        if (const auto others = others_.find(key); others != others_.end()) {
            body.ignores = others->second.data();
            body.ignoreCount = others->second.size();
        }
    }

private:
    std::vector<std::pair<OrreryKey, OrreryKey>> collected_, pairs_;
    std::unordered_map<OrreryKey, std::vector<OrreryKey>> others_;
};

} // namespace orrery::detail
