#include "engine/capture/fork/forked_body.h"

#include "engine/capture/nodes/body_node.h"
#include "engine/capture/nodes/draft.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/transform.h"

namespace orrery::captured {
namespace {

bool isDynamicVersion(const Body::Version& version) {
    return version.info->type == BodyType::Dynamic;
}

Node describedAs(const BodyInfo& body, const WorldInfo& world) {
    Node node;
    describeBody(node, body, world);
    return node;
}

const ShapeInfo* unknownShapeIn(const ShapeInfo* shape) {
    if (!shape || shape->kind == ShapeInfo::Kind::Unknown)
        return shape;
    for (const PartInfo& part : shape->parts)
        if (const ShapeInfo* unknown = part.use == PartInfo::Use::Drawn ? nullptr : unknownShapeIn(part.shape.get()))
            return unknown;
    return nullptr;
}

void weighLike(Node& node, const BodyInfo& neighbour) {
    constexpr double speckShare = 1e-5;
    constexpr double usualSpread = 0.01; // Square metres.
    const double stated = (neighbour.inertia[0] + neighbour.inertia[1] + neighbour.inertia[2]) / 3;
    const double moment = speckShare * std::min(stated > 0 ? stated : usualSpread * neighbour.mass, Range().max);
    setWithin(node, attr::bodyMass, speckShare * neighbour.mass);
    node.set(attr::bodyInertia, Numbers({moment, moment, moment, 0, 0, 0}));
    node.set(attr::bodyMassOrigin, toValue(MassOrigin::Node));
}

} // namespace

ForkedBody::ForkedBody(const ForkedWorld& world, const Body& body, Node& node)
    : world_(world), body_(body), node_(node), firstStep_(std::max(body.life.first, world.step())) {
    const auto versions = versionsFrom(body, firstStep_);
    const auto dynamic = std::ranges::find_if(versions, isDynamicVersion);
    info_ = (dynamic == versions.end() ? versions.front() : *dynamic).info.get();
    isLed_ = body.moves && !std::ranges::all_of(versions, isDynamicVersion);
    // Those of the capture also mark where its state is not finite.
    node.setUnkeyed(attr::bodyType, node.attributes.value(attr::bodyType));
    if (!body.lost.empty())
        node.setUnkeyed(attr::color, node.attributes.value(attr::color));
    const WorldInfo& around = world.footage().info();
    applyChanges(node, describedAs(body.first(), around), describedAs(*info_, around));
    if (info_->type == BodyType::Dynamic)
        node.set(attr::bodyCcd, info_->isContinuous);
}

void ForkedBody::start(double time, const BodyState& state) {
    node_.attributes.reset(attr::rotation);
    setPose(node_, state.pose);
    motion_.add(time, state.pose);
    if (body_.at(firstStep_).type != BodyType::Dynamic) {
        hasSpeed_ = length(state.velocity) + length(state.angularVelocity) > 0;
        return;
    }
    setWithin(node_, attr::bodyVelocity, state.velocity);
    setWithin(node_, attr::bodyAngularVelocity, degrees(state.angularVelocity));
    node_.set(attr::bodyAsleep, state.sleeping);
}

void ForkedBody::follow(std::int64_t step, const StateRow& state) {
    if (body_.at(step).type != BodyType::Dynamic || body_.at(step - 1).type != BodyType::Dynamic)
        motion_.add(world_.footage().clock->timeOf(step), state.pose());
    hasSpeed_ = hasSpeed_ && (state.velocity != Vec3f(0) || state.spin != Vec3f(0));
}

void ForkedBody::finish(const Filters& filters) {
    filters.setOn(node_, {&info_, 1});
    const bool moves = motion_.moveTo(node_);
    if (moves && node_.get(attr::bodyType) == BodyType::Static)
        node_.set(attr::bodyType, toValue(BodyType::Kinematic));
    if (!moves && hasSpeed_)
        world_.omissions.add("these stand still, without the velocity that the program gives them", node_.name);
    if (const ShapeInfo* unknown = unknownShapeIn(info_->shape.get()))
        world_.omissions.add("boxes stand in for shapes that the recorder does not know",
                             fmt::format("{} ({})", node_.name, unknown->unknown));
    keyTypes();
    noteChanges();
}

void ForkedBody::keyTypes() {
    if (info_->type != BodyType::Dynamic || !isLed_)
        return;
    std::optional<bool> wasDynamic;
    for (const Body::Version& version : versionsFrom(body_, firstStep_))
        if (const bool isDynamic = isDynamicVersion(version); std::exchange(wasDynamic, isDynamic) != isDynamic)
            node_.editTrack(attr::bodyType)
                .put({world_.footage().clock->timeOf(version.step),
                      toValue(isDynamic ? BodyType::Dynamic : BodyType::Kinematic), Ease{Ease::Curve::Step}});
}

void ForkedBody::noteChanges() const {
    const WorldInfo& around = world_.footage().info();
    for (const auto& [step, later] : versionsFrom(body_, firstStep_).subspan(1)) {
        if (later->type == info_->type && (later->filter != info_->filter || later->ignores != info_->ignores ||
                                           describedAs(*later, around) != describedAs(*info_, around)))
            return world_.omissions.add("later changes to masses, surfaces and filters are left out",
                                        world_.mention(node_, step));
    }
}

void weighMasslessLinks(std::span<const ForkedBody> bodies, std::span<const Joint> joints) {
    std::map<Id, Node*> massless;
    std::vector<const BodyInfo*> massive;
    for (const ForkedBody& body : bodies) {
        if (body.info().mass > 0)
            massive.push_back(&body.info());
        else if (body.info().type == BodyType::Dynamic)
            massless.emplace(body.info().id, &body.node());
    }
    std::multimap<Id, Id> neighbours;
    for (const Joint& joint : joints)
        neighbours.insert({{joint.first().a, joint.first().b}, {joint.first().b, joint.first().a}});
    std::ranges::stable_sort(massive, std::greater(), &BodyInfo::mass);
    for (const BodyInfo* heavy : massive) {
        for (std::vector<Id> reached{heavy->id}; !reached.empty();) {
            auto [neighbour, end] = neighbours.equal_range(reached.back());
            reached.pop_back();
            for (; neighbour != end; ++neighbour) {
                if (const auto link = massless.extract(neighbour->second)) {
                    weighLike(*link.mapped(), *heavy);
                    reached.push_back(link.key());
                }
            }
        }
    }
    for (const auto& alone : massless)
        weighLike(*alone.second, {.mass = 100}); // Which gives it a gram.
}

} // namespace orrery::captured
