#pragma once

#include "engine/scene/path_names.h"
#include "engine/script/host.h"
#include "engine/simulation/scripted_world.h"

namespace orrery::lua {

/// A world that is being simulated. Its handles are members.
class WorldHost final : public Host {
public:
    /// Without a world, it serves only for listing functions.
    explicit WorldHost(ScriptedWorld* world = nullptr) : world_(world) {}

    /// Whose script is running, for the log.
    Handle caller = noIndex;

    bool exists(Handle object) override { return world_->exists(object); }
    std::string pathOf(Handle object) override;
    std::string basePath() override { return world_->scripting().rootPath; }
    Handle find(std::string_view absolutePath) override;
    Handle parentOf(Handle object) override { return world_->scripting().members[object].parent; }
    std::vector<Handle> childrenOf(Handle object) override;

    const Node& nodeOf(Handle object) override { return world_->nodeOf(object); }
    Placement placementOf(Handle object) override { return world_->placementOf(object); }
    Result<Value> get(Handle object, const AttributeInfo& attribute) override { return world_->get(object, attribute); }
    Status set(Handle object, const AttributeInfo& attribute, const Value& value) override {
        return world_->set(object, attribute, value);
    }
    Status destroy(Handle object) override;

    BodyType typeOf(Handle object) override { return world_->typeOf(object); }
    BodyState stateOf(Handle object) override { return world_->stateOf(object); }
    double massOf(Handle object) override { return world_->massOf(object); }
    Vec3 centreOfMassOf(Handle object) override;
    Status applyImpulse(Handle object, const Vec3& linear, const Vec3& angular) override;
    double stepSeconds() override { return 1 / world_->spec().stepsPerSecond; }

    Result<QueryResult> query(Call& call, const Query& query) override;
    std::optional<LayerMatrix> layers() override { return wantedLayers_.value_or(world_->spec().layers); }
    Status setLayers(const LayerMatrix& layers) override;
    /// After the scripts of a step. A new matrix rebuilds the world, so their changes to it are made together.
    Status applyLayers();

private:
    PathNames& names();

    ScriptedWorld* world_;
    std::optional<PathNames> names_;
    std::optional<LayerMatrix> wantedLayers_;
};

} // namespace orrery::lua
