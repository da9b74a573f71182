#include "engine/script/world_host.h"

#include "engine/physics/zero_direction.h"

namespace orrery::lua {

PathNames& WorldHost::names() {
    return names_ ? *names_ : names_.emplace(world_->scripting().timeline->occurrences());
}

std::string WorldHost::pathOf(Handle object) {
    return names().of(world_->scripting().members[object].occurrence);
}

Handle WorldHost::find(std::string_view absolutePath) {
    return world_->scripting().memberAt(names().find(absolutePath));
}

std::vector<Handle> WorldHost::childrenOf(Handle object) {
    const Scripting& scripting = world_->scripting();
    const Occurrences& occurrences = scripting.timeline->occurrences();
    const std::size_t parent = scripting.members[object].occurrence;
    std::vector<Handle> children;
    for (std::size_t child = parent + 1; child < occurrences[parent].end; child = occurrences[child].end)
        if (const Handle member = scripting.memberAt(child); exists(member))
            children.push_back(member);
    return children;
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

Result<QueryResult> WorldHost::query(Call& call, const Query& query) {
    if (hasZeroDirection(query)) {
        world_->log({caller, call.place().line, {}, std::make_shared<const LoggedQuery>(LoggedQuery{query})});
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
    world_->log({caller, call.place().line, {}, std::make_shared<const LoggedQuery>(LoggedQuery{query, *result})});
    call.charge(costPerBodyMet * static_cast<double>(result->hits.size() + result->skipped.size()));
    return result;
}

} // namespace orrery::lua
