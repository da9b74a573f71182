#pragma once

#include "engine/authoring/edited.h"
#include "engine/authoring/names.h"
#include "engine/core/progress.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/scene_builder.h"
#include "engine/script/authoring/name_index.h"
#include "engine/script/authoring/session.h"
#include "engine/script/authoring/session_files.h"
#include "engine/script/authoring/sightings.h"
#include "engine/script/host.h"
#include "engine/stage/readings.h"

#include <deque>

namespace orrery::lua {

/// A scene that a script is authoring. Its handles stand for paths, and follow a node that the script moves.
/// Small edits gather in a draft, so that a script that makes many does not pay for the whole scene each time.
class SceneHost final : public Host {
public:
    SceneHost(const ScriptSession::Hooks& hooks, SimulationOptions options);

    std::vector<Path> selection;
    std::string world; // That a script has chosen for `Physics`, or empty.
    std::optional<Query> lastQuery;
    SessionFiles files;
    std::optional<Sightings> sightings; // Noted only if there are any to add to.

    void begin(const ScriptSession::Request& request);
    /// Without success, handles go back to where they pointed at the beginning.
    void end(bool succeeded);
    /// Publishes the scene when that is due, and returns whether the run is cancelled.
    bool poll();
    /// For long work on the script's thread, which then polls.
    Progress progress();
    void print(const std::string& line) const;
    /// Of each that the scene names and that is passed over, once in a session.
    void warnOfBackends(const Scene& scene);
    /// Rises with each run.
    std::uint64_t runNumber() const { return runs_; }

    /// With every edit so far.
    Result<Scene> scene();
    /// Each of these edits is refused while the scene is materialized.
    Status replace(const Result<Scene>& scene);
    /// The caller checks what it puts into the draft, so that an error is raised by the line that causes it.
    Result<SceneBuilder*> draft();
    /// The change is checked, and leaves nothing behind if it fails.
    Status changeNode(Handle object, const std::function<void(Node&)>& change);
    Status check(Node& node);
    /// Refuses what a capture has recorded.
    Status checkChangeable(Handle object, const AttributeInfo& attribute) const;
    /// For a change to the draft that may pose bodies, and that `check` does not see.
    void expectPosing() { isDraftPosed_ = true; }
    /// Under a name that no other has.
    Result<MaterialId> addMaterial(Material material);
    const Settings& settings();
    /// Each handle at or below `from` now stands for the same place below `to`.
    void move(const Path& from, const Path& to);

    Handle handleOf(const Path& path);
    const Path& pathAt(Handle object) const { return paths_[object]; }

    /// The one that `Physics` addresses. Unless a script chooses, a capture comes before an empty default world.
    Result<std::size_t> worldIn(const Playback& playback) const;
    /// Waits until the scene is simulated that far. A world that stops earlier is an error if `mustReach` is set.
    Result<std::shared_ptr<const Playback>> simulate(double until, bool mustReach = true);
    /// As the innermost Materialized block shows it, or else as authored.
    Result<std::shared_ptr<const Moment>> moment();
    /// Of any scene, current or not.
    Result<Moment> momentOf(const Scene& scene, double time);
    /// No time gives the authored state, also inside another block.
    Status materialize(Time time, const std::function<void()>& body);
    /// As the innermost block shows them.
    Result<Readings> readingsOf(Handle object);

    bool exists(Handle object) override;
    std::string pathOf(Handle object) override;
    std::string basePath() override { return world.starts_with('/') ? world : ""; }
    Handle find(std::string_view absolutePath) override;
    Handle parentOf(Handle object) override;
    std::vector<Handle> childrenOf(Handle object) override;

    const Node& nodeOf(Handle object);
    NodeFacts factsOf(Handle object) override;
    Placement placementOf(Handle object) override;
    Result<Value> get(Handle object, const AttributeInfo& attribute) override;
    Status set(Handle object, const AttributeInfo& attribute, const Value& value) override;
    Status setPosed(Handle object, const AttributeInfo& attribute, const Value& value) override;
    Status destroy(Handle object) override;

    BodyType typeOf(Handle object) override;
    BodyState stateOf(Handle object) override;
    double massOf(Handle object) override;
    Vec3 centreOfMassOf(Handle object) override;
    Status applyImpulse(Handle object, const Vec3& linear, const Vec3& angular) override;
    double stepSeconds() override { return 1 / settings().get(attr::physicsHz); }
    /// As authored, it is at time 0.
    JointReading jointOf(Handle object) override;

    Result<QueryResult> query(Call& call, const Query& query, std::string_view tag) override;
    std::optional<LayerMatrix> layers() override;
    Status setLayers(const LayerMatrix& layers) override;

private:
    Status allowEdit();
    Status await(Stage& stage, double until, bool mustReach);
    const Node* findNode(NodeId id) const { return draft_ ? draft_->find(id) : scene_.find(id); }
    std::span<const NodeId> childIds(std::optional<NodeId> parent);
    bool contains(const Path& path) const;
    /// Drops the draft, and what was worked out from the scene before.
    void startFrom(Scene scene);
    std::size_t occurrenceOf(Handle object);
    /// Of the scene with its draft. Null unless joints pose bodies in it.
    std::shared_ptr<const Timeline> posedTimeline();
    MassDistribution massDistributionOf(Handle object);

    const ScriptSession::Hooks& hooks_;
    SimulationOptions options_;
    Stage stage_;
    std::optional<Stage> sideStage_; // For scenes that are not current.
    Scene scene_;
    std::optional<SceneBuilder> draft_;
    std::set<MaterialId> addedMaterials_; // The draft may hold some of them.
    std::optional<NamePool> materialNames_;
    NameIndex names_;
    std::shared_ptr<const Moment> materialized_; // Null while reads give the authored state.
    std::shared_ptr<const Moment> authored_;     // Only while a block with a time is open.
    std::optional<bool> isScenePosed_;
    bool isDraftPosed_ = false;
    std::shared_ptr<const Timeline> posed_; // Until the next edit.
    Warnings warned_;
    bool isWired_ = false;
    bool isStaged_ = false;
    bool isPublished_ = true;
    std::chrono::steady_clock::time_point nextPublishing_;
    std::uint64_t runs_ = 0;
    std::deque<Path> paths_; // By handle. Empty once what it stood for is certainly gone.
    std::deque<Path> pathsAtBeginning_;
    std::map<Path, Handle> handles_;
};

/// `Scene.*`: creating, settings, materials and the selection.
void openSceneEditing(Call& call, SceneHost& host);
/// `Scene.*`: opening, importing and exporting.
void openFileFunctions(Call& call, SceneHost& host);
/// The methods of `GameObject` that only authoring has.
void openObjectEditing(Call& call, SceneHost& host);
/// Those that read the hierarchy, and all of a node's attributes.
void openObjectReading(Call& call, SceneHost& host);
/// Ragdolls and vehicles.
void openRigs(Call& opening, SceneHost& host);
/// Keys, and the blocks of `Timeline`.
void openAnimation(Call& call, SceneHost& host);
/// `Pose.*`: joint values, inverse kinematics and trajectories.
void openPosing(Call& call, SceneHost& host);
/// `Timeline.Materialized`, and the functions of `Physics` that read recordings.
void openSimulation(Call& call, SceneHost& host);

/// `Scene.Current` and all that follows from it.
void openSceneValues(Call& call, SceneHost& host);

std::string textField(Call& call, int table, const char* key, std::string_view fallback);
NodeType nodeTypeNamed(Call& call, std::string_view name);
/// Seconds that are not negative.
double timeAt(Call& call, int index);
/// Of a GameObject or a list of them.
std::vector<Path> pathsAt(Call& call, SceneHost& host, int index);
/// Of a GameObject, or the whole scene for nil.
Path parentAt(Call& call, SceneHost& host, int index);
/// Makes the edit, and gives what it selects as separate results.
int giveEdited(Call& call, SceneHost& host, const Result<Edited>& edited);
/// Sets each attribute that a table names, by a dotted name or in a nested table. `others` are keys to pass over.
void readAttributes(Call& call, SceneHost& host, int table, Entity& entity, Owner owner,
                    std::initializer_list<std::string_view> others = {});

} // namespace orrery::lua
