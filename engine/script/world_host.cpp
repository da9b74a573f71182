#include "engine/script/world_host.h"

#include "engine/physics/zero_direction.h"
#include "engine/plan/properties.h"
#include "engine/scene/hierarchy/path_step.h"
#include "engine/world/scripts/script_step.h"

#include <algorithm>
#include <utility>

namespace orrery::lua {

std::string WorldHost::pathOf(Handle object) {
    std::vector<std::string_view> steps;
    for (; object != noIndex && members()[object].transform != noIndex; object = members()[object].parent)
        steps.emplace_back(members()[object].pathStep);
    steps.emplace_back(world_->scripting().rootPath);
    return fmt::to_string(fmt::join(steps.rbegin(), steps.rend(), "/"));
}

void WorldHost::indexChildren() {
    if (!childCounts_.empty())
        return;
    childCounts_.resize(members().size());
    for (Handle object = 0; object < members().size(); ++object) {
        const Member& member = members()[object];
        children_.emplace(std::pair(member.parent, std::string_view(member.pathStep)), object);
        if (member.parent != noIndex)
            ++childCounts_[member.parent];
    }
}

Handle WorldHost::childNamed(Handle parent, std::string_view pathStep) {
    indexChildren();
    const auto found = children_.find({parent, pathStep});
    return found == children_.end() ? noIndex : found->second;
}

Handle WorldHost::find(std::string_view absolutePath) {
    const std::string& rootPath = world_->scripting().rootPath;
    std::string outside; // The path so far, until it reaches the root.
    Handle found = noIndex;
    for (absolutePath.remove_prefix(1); !absolutePath.empty();) {
        const auto step = takeStep(absolutePath);
        if (!step || step->ordinal == 0)
            return noIndex;
        const std::string text = stepFor(step->name, step->ordinal);
        if (outside != rootPath) {
            outside += '/' + text;
            found = outside == rootPath ? 0 : noIndex;
        } else if (found = childNamed(found, text); found == noIndex) {
            break;
        }
    }
    return found;
}

std::vector<Handle> WorldHost::childrenOf(Handle object) {
    std::vector<Handle> children;
    for (Handle child = object + 1; child < members()[object].end; child = members()[child].end)
        if (exists(child))
            children.push_back(child);
    return children;
}

NodeFacts WorldHost::factsOf(Handle object) {
    indexChildren();
    const auto* type = std::ranges::find(nodeTypeNames, members()[object].type);
    return {members()[object].name, static_cast<NodeType>(type - nodeTypeNames.begin()), childCounts_[object]};
}

std::optional<double> WorldHost::coordinateOf(Handle object, const AttributeInfo& attribute) {
    const std::size_t joint = members()[object].joint;
    if (joint == noIndex || (&attribute != &attr::jointAngle && &attribute != &attr::jointTravel))
        return std::nullopt;
    const std::size_t axis = &attribute == &attr::jointAngle ? AboutZ : AlongZ;
    return world_->def().joints[joint].controls.driven == axis ? jointOf(object).coordinate() : std::nullopt;
}

Result<Value> WorldHost::get(Handle object, const AttributeInfo& attribute) {
    if (const auto coordinate = coordinateOf(object, attribute))
        return *coordinate;
    const auto property = propertyOf(attribute);
    if (auto simulated = property ? world_->simulatedValueOf(object, *property) : std::nullopt)
        return *std::move(simulated);
    if (!std::ranges::binary_search(world_->scripting().readable, attribute.row))
        return fail("write \"{}\" out in full in a script or its parameters, so that editing it runs the world again",
                    attribute.name);
    if (auto altered = property ? world_->alteredValueOf(object, *property) : std::nullopt)
        return *std::move(altered);
    return world_->authoredValueOf(object, attribute.row).value_or(attribute.fallback);
}

Status WorldHost::set(Handle object, const AttributeInfo& attribute, const Value& value) {
    const auto property = propertyOf(attribute);
    if (!property)
        return fail("a node's script cannot set {}; it can set {}", attribute.name, fmt::join(settableNames(), ", "));
    return world_->set(object, *property, value);
}

Status WorldHost::destroy(Handle object) {
    world_->destroy(object);
    return {};
}

Vec3 WorldHost::centreOfMassOf(Handle object) {
    return stateOf(object).pose.apply(world_->colliderOf(object).mass.centre);
}

Status WorldHost::applyImpulse(Handle object, const Vec3& linear, const Vec3& angular) {
    if (!isFinite(linear) || !isFinite(angular))
        return fail("the force is too large to be finite");
    world_->applyImpulse(object, linear, angular);
    return {};
}

JointReading WorldHost::jointOf(Handle object) {
    const std::size_t joint = members()[object].joint;
    if (joint == noIndex)
        return {};
    const Value type = world_->authoredValueOf(object, attr::jointType.row).value_or(attr::jointType.fallback);
    return {freedomsOf(valueAs<JointType>(type), world_->def().joints[joint].rules), world_->jointStateOf(object)};
}

Status WorldHost::setLayers(const LayerMatrix& layers) {
    if (world_->step() > 0)
        return world_->setLayers(layers); // It refuses.
    wantedLayers_ = layers;
    return {};
}

Status WorldHost::applyLayers() {
    const auto wanted = std::exchange(wantedLayers_, std::nullopt);
    return wanted ? world_->setLayers(*wanted) : Status();
}

Result<QueryResult> WorldHost::query(Call& call, const Query& query, std::string_view tag) {
    const auto log = [&](const QueryResult& result) {
        world_->log({caller, call.place().line, std::string(tag),
                     std::make_shared<const LoggedQuery>(LoggedQuery{query, result})});
    };
    if (hasZeroDirection(query)) {
        log({});
        call.charge(200);
        return QueryResult();
    }
    constexpr double baseCost = 200;
    constexpr double costPerBodyNear = 20;
    constexpr double costPerBodyMet = 500;
    const std::size_t queried = world_->bodiesQueried();
    auto result = world_->query(query);
    call.charge(baseCost + costPerBodyNear * static_cast<double>(world_->bodiesQueried() - queried));
    ORRERY_TRY(result);
    log(*result);
    call.charge(costPerBodyMet * static_cast<double>(result->hits.size() + result->skipped.size()));
    return result;
}

} // namespace orrery::lua
