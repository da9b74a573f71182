#pragma once

#include "recorders/preload/module.h"
#include "recorders/preload/modules/box2d_joints.h"

#include <mutex>
#include <string>
#include <unordered_map>
#include <utility>

namespace orrery::preload {

/// Writes down what one Box2D world does. A body that is not enabled is not in the capture.
class Box2dLog {
public:
    Box2dLog(const Recording& recording, b2World& world) : world_(world), recordsContacts_(recording.recordsContacts) {
        const OrreryWorldInfo info = worldInfo();
        to_ = orreryAddWorld(recording.capture, &info);
    }
    Box2dLog(const Box2dLog&) = delete;
    Box2dLog& operator=(const Box2dLog&) = delete;
    ~Box2dLog() { orreryEndWorld(to_); }

    /// Places what has come since the last step.
    void beforeStep() {
        const std::scoped_lock lock(mutex_);
        if (!hasStepped_ || hasNewBodies())
            place();
    }

    void afterStep(float seconds) {
        const std::scoped_lock lock(mutex_);
        if (!(seconds > 0))
            return;
        hasStepped_ = true;
        updateBodies(true);
        updateJoints(1 / seconds);
        updateWorld();
        if (recordsContacts_)
            addContacts();
        orreryStep(to_, seconds);
    }

    /// Box2D gives the address to the very next body.
    void remove(const b2Body& body) {
        const std::scoped_lock lock(mutex_);
        drop(body);
    }

    void remove(const b2Joint& joint) {
        const std::scoped_lock lock(mutex_);
        anchors_.erase(&joint);
        orreryRemoveJoint(to_, &joint);
    }

    /// The hits name Box2D's bodies, with the fixture of each beside it.
    void addRay(OrreryQuery query, std::vector<std::pair<OrreryHit, const b2Fixture*>>& found) {
        const std::scoped_lock lock(mutex_);
        if (hasNewBodies() && !world_.IsLocked())
            place();
        std::ranges::stable_sort(found, {}, [](const auto& each) { return each.first.share; });
        std::vector<OrreryHit> hits;
        for (const auto& [hit, fixture] : found)
            hits.emplace_back(hit).body = keyOf(fixture, hit.body);
        query.hits = hits.data();
        query.hitCount = hits.size();
        orreryAddQuery(to_, &query);
    }

private:
    struct Known {
        std::uint64_t traits = 0;
        std::vector<Piece> followers;
        std::uint32_t family = 0; // Keeps the body and its followers apart.
        bool isMixed = false, alwaysCollides = false;
    };

    OrreryWorldInfo worldInfo() const {
        static const std::string engine =
            "Box2D " + std::to_string(b2_version.major) + "." + std::to_string(b2_version.minor);
        OrreryWorldInfo info = orreryDefaultWorld();
        info.engine = engine.c_str();
        info.isFlat = true;
        info.gravity = vecOf(world_.GetGravity());
        return info;
    }

    void updateWorld() {
        std::vector<const char*> missing;
        if (hasMixedBodies_)
            missing.push_back("dynamic bodies whose fixtures differ in material or filter");
        if (hasPositiveGroups_)
            missing.push_back("groups of fixtures that always collide");
        OrreryWorldInfo info = worldInfo();
        info.missing = missing.data();
        info.missingCount = missing.size();
        orreryChangeWorld(to_, &info);
    }

    /// They come at the head of the list.
    bool hasNewBodies() const {
        const b2Body* body = world_.GetBodyList();
        return body && body->IsEnabled() && !bodies_.contains(body);
    }

    void place() {
        updateBodies(!hasStepped_);
        if (!hasStepped_)
            updateJoints(0);
        orreryStep(to_, 0);
    }

    OrreryKey keyOf(const b2Fixture* fixture, OrreryKey body) const {
        const auto follower = followerKeys_.find(fixture);
        return follower != followerKeys_.end() && follower->second.body == body ? follower->second.key : body;
    }

    /// Another body may by now have a fixture at the same address.
    void dropFollowers(const b2Body& body, const std::vector<Piece>& followers, const std::vector<Piece>& staying) {
        for (const Piece& piece : followers) {
            if (keyOf(piece.front(), &body) != &body && std::ranges::find(staying, piece) == staying.end())
                orreryRemoveBody(to_, piece.front());
            for (const b2Fixture* fixture : piece)
                if (keyOf(fixture, &body) != &body)
                    followerKeys_.erase(fixture);
        }
    }

    void drop(const b2Body& body) {
        if (const auto known = bodies_.extract(&body)) {
            dropFollowers(body, known.mapped().followers, {});
            orreryRemoveBody(to_, &body);
        }
    }

    void describe(const b2Body& body, Known& known) {
        constexpr std::uint32_t mostGroups = 1U << 15;
        const std::vector<Piece> pieces = piecesOf(body);
        std::vector<Piece> followers(pieces.begin() + 1, pieces.end());
        dropFollowers(body, known.followers, followers);
        known.followers = std::move(followers);
        if (known.family == 0 && pieces.size() > 1)
            known.family = mostGroups + ++families_;
        known.isMixed = known.alwaysCollides = false;
        for (const Piece& piece : pieces) {
            const bool isFirst = &piece == pieces.data();
            const PieceShape shape(piece);
            OrreryBody described = describePiece(body, piece, shape.shape(), isFirst);
            described.family = described.family != 0 ? described.family : known.family;
            orrerySetBody(to_, isFirst ? OrreryKey(&body) : piece.front(), &described);
            for (const b2Fixture* fixture : piece) {
                if (!isFirst)
                    followerKeys_[fixture] = {&body, piece.front()};
                known.isMixed = known.isMixed || !areAlike(*fixture, *piece.front());
                known.alwaysCollides = known.alwaysCollides || fixture->GetFilterData().groupIndex > 0;
            }
        }
    }

    /// All of them, or only the new ones.
    void updateBodies(bool isForAll) {
        order_.clear();
        for (const b2Body* body = world_.GetBodyList(); body; body = body->GetNext())
            order_.push_back(body);
        states_.clear();
        hasMixedBodies_ = hasPositiveGroups_ = false;
        std::ranges::reverse(order_); // Into the order in which they were made.
        for (const b2Body* each : order_) {
            const b2Body& body = *each;
            if (!body.IsEnabled())
                drop(body);
            else if (isForAll || !bodies_.contains(&body))
                updateBody(body, bodies_[&body]);
        }
        orrerySetStates(to_, states_.data(), states_.size());
    }

    void updateBody(const b2Body& body, Known& known) {
        if (const std::uint64_t traits = traitsOf(body); std::exchange(known.traits, traits) != traits)
            describe(body, known);
        hasMixedBodies_ = hasMixedBodies_ || known.isMixed;
        hasPositiveGroups_ = hasPositiveGroups_ || known.alwaysCollides;
        OrreryState state = states_.emplace_back(stateOf(body));
        for (const Piece& piece : known.followers) {
            state.body = piece.front();
            state.velocity = vecOf(body.GetLinearVelocityFromLocalPoint({0, 0}));
            state.isAsleep = false;
            states_.push_back(state);
        }
    }

    void updateJoints(float rate) {
        std::vector<b2Joint*> joints;
        for (b2Joint* joint = world_.GetJointList(); joint; joint = joint->GetNext())
            if (joint->IsEnabled())
                joints.push_back(joint);
        std::vector<OrreryReading> readings;
        std::ranges::reverse(joints);
        for (b2Joint* each : joints) {
            b2Joint& joint = *each;
            const auto [anchors, isNew] = anchors_.try_emplace(&joint);
            if (isNew)
                anchors->second = anchorsOf(joint);
            const OrreryJoint described =
                describeJoint(joint, anchors->second, rate, readings.emplace_back(orreryDefaultReading(&joint)));
            orrerySetJoint(to_, &joint, &described);
        }
        if (rate > 0 || !std::exchange(hasReadAtStart_, true))
            orreryAddReadings(to_, readings.data(), readings.size());
    }

    void addContacts() {
        contacts_.clear();
        for (const b2Contact* contact = world_.GetContactList(); contact; contact = contact->GetNext()) {
            if (!contact->IsTouching() || !contact->IsEnabled())
                continue;
            const b2Fixture *first = contact->GetFixtureA(), *second = contact->GetFixtureB();
            const OrreryKey a = keyOf(second, second->GetBody()), b = keyOf(first, first->GetBody());
            if (first->IsSensor() || second->IsSensor()) {
                contacts_.push_back({a, b, vecOf(middleOfOverlap(*contact)), {0, 1, 0}, 0, 0});
                continue;
            }
            b2WorldManifold manifold;
            contact->GetWorldManifold(&manifold);
            for (int index = 0; index < contact->GetManifold()->pointCount; ++index)
                contacts_.push_back({a, b, vecOf(manifold.points[index]), vecOf(manifold.normal),
                                     manifold.separations[index], contact->GetManifold()->points[index].normalImpulse});
        }
        orreryAddContacts(to_, contacts_.data(), contacts_.size());
    }

    /// Box2D finds no points for a sensor.
    static b2Vec2 middleOfOverlap(const b2Contact& contact) {
        const b2AABB& a = contact.GetFixtureA()->GetAABB(contact.GetChildIndexA());
        const b2AABB& b = contact.GetFixtureB()->GetAABB(contact.GetChildIndexB());
        return 0.5F * (b2Max(a.lowerBound, b.lowerBound) + b2Min(a.upperBound, b.upperBound));
    }

    struct Follower {
        OrreryKey body, key;
    };

    b2World& world_;
    const bool recordsContacts_;
    std::mutex mutex_; // Of all that follows.
    OrreryWorld* to_ = nullptr;
    std::unordered_map<const b2Body*, Known> bodies_;
    std::unordered_map<const b2Fixture*, Follower> followerKeys_;
    std::unordered_map<const b2Joint*, Anchors> anchors_;
    std::uint32_t families_ = 0;
    bool hasStepped_ = false, hasReadAtStart_ = false;
    bool hasMixedBodies_ = false, hasPositiveGroups_ = false;
    // Kept for their memory.
    std::vector<const b2Body*> order_;
    std::vector<OrreryState> states_;
    std::vector<OrreryContact> contacts_;
};

} // namespace orrery::preload
