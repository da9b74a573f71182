#pragma once

#include "recorders/bullet/bodies.h"
#include "recorders/bullet/ignored_pairs.h"
#include "recorders/bullet/shape_watch.h"

#include <array>
#include <string>
#include <unordered_map>

namespace orrery::detail {

using OmissionCounts = std::array<int, OmissionCount>;

/// Keeps a capture's bodies in step with a world's objects and links.
class BodyRoster {
public:
    enum class Visit : uint8_t { NewAtQuery, New, All };

    BodyRoster(const btDiscreteDynamicsWorld& world, const btMultiBodyDynamicsWorld* multiBodies)
        : world_(world), multiBodies_(multiBodies) {}

    bool has(OrreryKey key) const { return known_.find(key) != known_.end(); } // NOLINT(*-contains): in C++17.
    const OmissionCounts& omissions() const { return omissions_; }

    void name(const btCollisionObject& object, std::string text) {
        names_[&object] = {std::move(text), serialOf(&object)};
        describeAgain(&object);
    }

    /// Unless it is thorough, it misses an object that came before another went.
    bool hasOtherMembers(bool isThorough) const {
        const btCollisionObjectArray& objects = world_.getCollisionObjectArray();
        if (static_cast<size_t>(objects.size()) != objects_.size() || multiBodyCount() != multiBodyCount_)
            return true;
        return !objects_.empty() &&
               (objects[objects.size() - 1] != objects_.back() || serialOf(objects_.back()) != lastSerial_ ||
                (isThorough && !std::equal(objects_.begin(), objects_.end(), &objects[0])));
    }

    /// Removes what has gone, and describes and places what the visit is for.
    void update(OrreryWorld* to, Visit visit) {
        Round round{to, visit, world_.getGravity(), {}, 0};
        ++round_;
        omissions_ = {};
        states_.clear();
        const bool isNewGravity = visit == Visit::All && round.gravity != std::exchange(gravity_, round.gravity);
        for (auto entry = known_.begin(); isNewGravity && entry != known_.end(); ++entry)
            entry->second.traits = 0;

        multiBodyCount_ = multiBodyCount();
        for (int index = 0; index < multiBodyCount_; ++index)
            visitLinks(round, *multiBodies_->getMultiBody(index));
        const btCollisionObjectArray& objects = world_.getCollisionObjectArray();
        objects_.resize(static_cast<size_t>(objects.size()));
        knownObjects_.resize(objects_.size());
        for (size_t index = 0; index < objects_.size(); ++index)
            visitObject(round, *objects[static_cast<int>(index)], index);
        lastSerial_ = objects_.empty() ? 0 : serialOf(objects_.back());
        orrerySetStates(to, states_.data(), states_.size());
        if (round.seen < known_.size())
            removeUnseen(to);
        for (const OrreryKey key : ignored_.settle())
            describeAgain(key);
    }

private:
    struct Known {
        uint64_t round = 0;
        uint64_t traits = 0;
        int serial = 0;
        unsigned omissions = 0;
        ShapeWatch shape;
        std::string name, group; // Of a link.
    };

    struct Round {
        OrreryWorld* to;
        Visit visit;
        btVector3 gravity;
        ShapeStore shapes;
        size_t seen;
    };

    struct Name {
        std::string text;
        int serial;
    };

    int multiBodyCount() const { return multiBodies_ ? multiBodies_->getNumMultibodies() : 0; }

    void describeAgain(OrreryKey key) {
        if (const auto known = known_.find(key); known != known_.end())
            known->second.traits = 0;
    }

    void visitObject(Round& round, btCollisionObject& object, size_t index) {
        Known*& known = knownObjects_[index];
        if (std::exchange(objects_[index], &object) != &object)
            known = nullptr;
        if (object.getInternalType() == btCollisionObject::CO_SOFT_BODY) {
            known = nullptr;
            ++omissions_[SoftBodies];
            return;
        }
        if (!known)
            known = &known_[&object];
        ignored_.collect(object);
        if (visitBody(round, {&object, &object}, *known))
            states_.push_back(stateOf(object));
    }

    void visitLinks(Round& round, const btMultiBody& body) {
        findLinkMotions(body, round.visit != Visit::NewAtQuery, motions_);
        const auto family = static_cast<uint32_t>(familyOf(body));
        for (int link = -1; link < body.getNumLinks(); ++link) {
            const btCollisionObject* collider = colliderOf(body, link);
            const Source source{keyOf(body, link), collider && collider->getBroadphaseHandle() ? collider : nullptr,
                                &body, link, body.hasSelfCollision() ? 0 : family};
            const LinkMotion& motion = motions_[static_cast<size_t>(link + 1)];
            if (link >= 0)
                ignored_.collect(body, link);
            if (visitBody(round, source, known_[source.key], family))
                states_.push_back({source.key, poseOf(motion.pose), vecOf(motion.velocity), vecOf(motion.spin),
                                   !body.isAwake() && typeOf(source) == OrreryDynamic});
        }
    }

    size_t familyOf(const btMultiBody& body) {
        return families_.try_emplace(&body, families_.size() + 1).first->second;
    }

    /// Whether it needs a state.
    bool visitBody(Round& round, const Source& source, Known& known, uint32_t multiBodyNumber = 0) {
        if (known.round == round_)
            return false;
        const int serial = serialOf(source.object);
        const bool isNew = known.round == 0 || known.serial != serial;
        if (isNew) {
            orreryRemoveBody(round.to, source.key);
            known = {0, 0, serial, 0, {}, {}, {}};
            if (source.multiBody)
                nameLink(known, source, multiBodyNumber);
        }
        known.round = round_;
        ++round.seen;
        const bool isDue = isNew || round.visit == Visit::All;
        if (isDue) {
            const bool hasNewShape = known.shape.hasChanged(source.shape());
            const uint64_t traits = traitsOf(source);
            if (std::exchange(known.traits, traits) != traits || hasNewShape)
                describe(round, source, known, hasNewShape);
        }
        for (size_t omission = 0; known.omissions >> omission != 0; ++omission)
            omissions_[omission] += static_cast<int>(known.omissions >> omission & 1);
        return isDue;
    }

    static void nameLink(Known& known, const Source& source, uint32_t multiBodyNumber) {
        const btMultiBody& body = *source.multiBody;
        known.group = "Multibody " + std::to_string(multiBodyNumber);
        known.name = plausibleName(source.link < 0 ? body.getBaseName() : body.getLink(source.link).m_linkName);
        if (known.name.empty())
            known.name = source.link < 0 ? "Base" : "Link " + std::to_string(source.link);
    }

    const char* nameOf(const Source& source, const Known& known) const {
        if (const auto name = names_.find(source.key);
            name != names_.end() && (!source.rigid() || name->second.serial == known.serial))
            return name->second.text.c_str();
        const bool isCone = source.shape() && source.shape()->getShapeType() == CONE_SHAPE_PROXYTYPE;
        return known.name.empty() && isCone ? "Cone" : known.name.c_str(); // Its margin makes it a hull.
    }

    void describe(Round& round, const Source& source, Known& known, bool hasNewShape) const {
        known.omissions &= hasNewShape ? 0 : 1U << SampledShapes;
        OrreryBody body = describeBody(source, round.gravity, known.omissions);
        const char* group = known.group.c_str();
        body.name = nameOf(source, known);
        body.group = &group;
        body.groupCount = known.group.empty() ? 0 : 1;
        ignored_.describe(source.key, body);
        body.keepsShape = !hasNewShape;
        if (hasNewShape && source.shape()) {
            const PlacedShape placed = round.shapes.describe(*source.shape());
            body.shape = round.shapes.whole(placed);
            known.omissions |= placed.isSampled ? 1U << SampledShapes : 0;
        }
        orrerySetBody(round.to, source.key, &body);
    }

    void removeUnseen(OrreryWorld* to) {
        for (auto entry = known_.begin(); entry != known_.end();) {
            if (entry->second.round == round_) {
                ++entry;
            } else {
                orreryRemoveBody(to, entry->first);
                entry = known_.erase(entry);
            }
        }
    }

    const btDiscreteDynamicsWorld& world_;
    const btMultiBodyDynamicsWorld* multiBodies_;
    std::unordered_map<OrreryKey, Known> known_;
    std::unordered_map<OrreryKey, Name> names_;
    std::unordered_map<const btMultiBody*, size_t> families_;
    IgnoredPairs ignored_;
    uint64_t round_ = 0;
    // As the last round found them.
    OmissionCounts omissions_{};
    btVector3 gravity_{0, 0, 0};
    std::vector<const btCollisionObject*> objects_;
    std::vector<Known*> knownObjects_; // Saves looking each up.
    int lastSerial_ = 0;
    int multiBodyCount_ = 0;
    // Kept for their memory.
    std::vector<OrreryState> states_;
    std::vector<LinkMotion> motions_;
};

} // namespace orrery::detail
