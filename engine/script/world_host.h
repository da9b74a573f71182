#pragma once

#include "engine/script/host.h"
#include "engine/world/scripts/scripted_world.h"

namespace orrery::lua {

/// A world that is being simulated. Its handles are members.
class WorldHost final : public Host {
public:
    /// Without a world, it serves only for listing functions.
    explicit WorldHost(ScriptedWorld* world = nullptr) : world_(world) {}

    /// Whose script is running, for the log.
    Handle caller = noIndex;

    ScriptedWorld& world() const { return *world_; }

    bool exists(Handle object) override { return world_->exists(object); }
    std::string pathOf(Handle object) override;
    std::string basePath() override { return world_->scripting().rootPath; }
    Handle find(std::string_view absolutePath) override;
    Handle parentOf(Handle object) override { return world_->scripting().members[object].parent; }
    std::vector<Handle> childrenOf(Handle object) override;

    NodeFacts factsOf(Handle object) override;
    Placement placementOf(Handle object) override { return world_->placementOf(object); }
    Result<Value> get(Handle object, const AttributeInfo& attribute) override;
    Status set(Handle object, const AttributeInfo& attribute, const Value& value) override;
    Status destroy(Handle object) override;

    BodyType typeOf(Handle object) override { return world_->typeOf(object); }
    BodyState stateOf(Handle object) override { return world_->stateOf(object); }
    double massOf(Handle object) override { return world_->massOf(object); }
    Vec3 centreOfMassOf(Handle object) override;
    Status applyImpulse(Handle object, const Vec3& linear, const Vec3& angular) override;
    double stepSeconds() override { return 1 / world_->def().stepsPerSecond; }
    JointReading jointOf(Handle object) override;

    Result<QueryResult> query(Call& call, const Query& query, std::string_view tag) override;
    std::optional<LayerMatrix> layers() override { return wantedLayers_.value_or(world_->def().layers); }
    Status setLayers(const LayerMatrix& layers) override;
    /// After the scripts of a step. A new matrix rebuilds the world, so their changes to it are made together.
    Status applyLayers();

private:
    const std::vector<Member>& members() const { return world_->scripting().members; }
    /// Nothing unless the attribute is the coordinate of a joint that holds.
    std::optional<double> coordinateOf(Handle object, const AttributeInfo& attribute);
    /// `noIndex` stands for the top level.
    Handle childNamed(Handle parent, std::string_view pathStep);
    void indexChildren();

    ScriptedWorld* world_;
    std::map<std::pair<Handle, std::string_view>, Handle> children_; // By parent and path step.
    std::vector<std::size_t> childCounts_;
    std::optional<LayerMatrix> wantedLayers_;
};

/// `Debug`. The host must outlive the Vm's use of it.
void openDebug(Call& call, WorldHost& host);

} // namespace orrery::lua
