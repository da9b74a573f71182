#include "engine/script/authoring/scene_host.h"

#include "engine/authoring/joints/shown_scene.h"
#include "engine/authoring/structure.h"
#include "engine/playback/queries/query.h"
#include "engine/playback/waiting.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/hierarchy/graph.h"
#include "engine/scene/hierarchy/recorded.h"
#include "engine/scene/layer_settings.h"
#include "engine/world/scripts/scripting.h"

#include <QDir>
#include <QScopeGuard>

#include <utility>

namespace orrery::lua {
namespace {

using Clock = std::chrono::steady_clock;

template <class T>
T valueOrThrow(Result<T> result) {
    if (!result)
        throw std::runtime_error(result.error().message);
    return *std::move(result);
}

} // namespace

SceneHost::SceneHost(const ScriptSession::Hooks& hooks, SimulationOptions options)
    : hooks_(hooks), options_(options), stage_(std::move(options)),
      names_({[this](std::optional<NodeId> parent) { return childIds(parent); },
              [this](NodeId id) -> const std::string& { return findNode(id)->name; }}) {}

void SceneHost::startFrom(Scene scene) {
    scene_ = std::move(scene);
    draft_.reset();
    isScenePosed_.reset();
    isDraftPosed_ = false;
    posed_.reset();
    addedMaterials_.clear();
    materialNames_.reset();
    names_.clear();
}

void SceneHost::begin(const ScriptSession::Request& request) {
    startFrom(request.scene.value_or(Scene()));
    selection = request.selection;
    files.begin(request);
    isWired_ = request.scene.has_value();
    isStaged_ = false;
    isPublished_ = true;
    nextPublishing_ = {};
    pathsAtBeginning_ = paths_;
    ++runs_;
}

void SceneHost::end(bool succeeded) {
    draft_.reset();
    if (succeeded)
        return;
    // The next run will use the IDs of this one's nodes again.
    pathsAtBeginning_.resize(paths_.size());
    paths_ = std::move(pathsAtBeginning_);
    handles_.clear();
    for (Handle object = 0; object < paths_.size(); ++object)
        if (!paths_[object].empty())
            handles_.emplace(paths_[object], object);
}

bool SceneHost::poll() {
    if (const auto now = Clock::now(); hooks_.publish && !isPublished_ && now >= nextPublishing_) {
        // A copy is frozen, since the caller may be holding a node of the draft.
        if (const auto soFar = draft_ ? SceneBuilder(*draft_).freeze() : scene_)
            hooks_.publish(*soFar);
        isPublished_ = true;
        constexpr std::chrono::milliseconds interval{100};
        nextPublishing_ = Clock::now() + std::max<Clock::duration>(interval, 10 * (Clock::now() - now));
    }
    return hooks_.isCancelled && hooks_.isCancelled();
}

Progress SceneHost::progress() {
    std::stop_source stop;
    return {stop.get_token(), [this, stop](double /*fraction*/, std::string_view /*activity*/) mutable {
                if (poll())
                    stop.request_stop();
            }};
}

void SceneHost::print(const std::string& line) const {
    if (hooks_.print)
        hooks_.print(line);
}

void SceneHost::warnOfBackends(const Scene& scene) {
    const std::size_t known = warned_.size();
    const std::string& setting = scene.settings().get(attr::physicsBackend);
    options_.backends.choose("", setting, warned_);
    scene.nodes().forEach([&](const Node& node) {
        if (node.attributes.isSet(attr::backend))
            options_.backends.choose(node.get(attr::backend), setting, warned_, node.type == NodeType::PhysicsRoot2D);
    });
    for (const std::string& warning : std::span(warned_).subspan(known))
        hooks_.warn ? hooks_.warn(warning) : print("warning: " + warning);
}

Result<Scene> SceneHost::scene() {
    if (auto draft = std::exchange(draft_, std::nullopt)) {
        auto frozen = draft->freeze();
        startFrom(frozen.value_or(scene_));
        ORRERY_TRY(frozen);
    }
    return scene_;
}

Status SceneHost::allowEdit() {
    if (authored_)
        return fail("the scene cannot be edited while it is materialized");
    isWired_ = true;
    isStaged_ = isPublished_ = false;
    posed_.reset();
    return {};
}

Status SceneHost::replace(const Result<Scene>& scene) {
    ORRERY_TRY(scene);
    ORRERY_TRY(checkKeepsRecorded(scene_, *scene));
    ORRERY_TRY(allowEdit());
    startFrom(*scene);
    return {};
}

Result<SceneBuilder*> SceneHost::draft() {
    ORRERY_TRY(allowEdit());
    return draft_ ? &*draft_ : &draft_.emplace(scene_);
}

Status SceneHost::checkChangeable(Handle object, const AttributeInfo& attribute) const {
    return checkNotRecorded(scene_, paths_[object].back(), attribute);
}

Status SceneHost::check(Node& node) {
    if (const Status checked = normalise(node); !checked)
        return fail("{}: {}", node.name, checked.error().message);
    if (const MaterialId material = node.get(attr::material);
        material != noMaterial && !scene_.materials().find(material) && !addedMaterials_.contains(material))
        return fail("no material has id {}", numberOf(material));
    for (const auto* end : attr::jointReferences)
        if (const NodeId body = node.get(*end); body != noNode && !findNode(body))
            return fail("{} is {}, but no node has that id", end->name, numberOf(body));
    isDraftPosed_ |= posesBodies(node);
    return {};
}

Result<MaterialId> SceneHost::addMaterial(Material material) {
    ORRERY_TRY(normalise(material, Owner::Material));
    return draft().map([&](SceneBuilder* draft) {
        NamePool& names = materialNames_ ? *materialNames_ : materialNames_.emplace(NamePool::ofMaterials(scene_));
        material.name = names.claim(material.name.empty() ? "Material" : material.name);
        return *addedMaterials_.insert(draft->add(std::move(material))).first;
    });
}

Status SceneHost::changeNode(Handle object, const std::function<void(Node&)>& change) {
    Node node = nodeOf(object);
    change(node);
    ORRERY_TRY(check(node));
    ORRERY_TRY(checkKeepsRecorded(scene_, nodeOf(object), node));
    if (node.name != nodeOf(object).name)
        names_.clear();
    return draft().map([&](SceneBuilder* draft) { draft->edit(paths_[object].back()) = std::move(node); });
}

const Settings& SceneHost::settings() {
    return draft_ ? draft_->settings() : scene_.settings();
}

void SceneHost::move(const Path& from, const Path& to) {
    std::vector<Handle> moving;
    for (auto entry = handles_.lower_bound(from); entry != handles_.end() && startsWith(entry->first, from);) {
        moving.push_back(entry->second);
        entry = handles_.erase(entry);
    }
    const auto depth = std::ssize(from);
    for (const Handle object : moving) {
        Path& path = paths_[object];
        path.erase(path.begin(), to.empty() ? path.end() : path.begin() + depth);
        path.insert(path.begin(), to.begin(), to.end());
        if (!path.empty())
            handles_.emplace(path, object);
    }
}

Handle SceneHost::handleOf(const Path& path) {
    if (path.empty())
        return noIndex;
    const auto [entry, isNew] = handles_.try_emplace(path, paths_.size());
    if (isNew)
        paths_.push_back(path);
    return entry->second;
}

Result<std::shared_ptr<const Playback>> SceneHost::simulate(double until, bool mustReach) {
    if (!isStaged_) {
        ORRERY_TRY(scene().and_then([&](const Scene& current) { return stage_.publish(current); }));
        warnOfBackends(scene_);
    }
    isStaged_ = true;
    ORRERY_TRY(await(stage_, until, mustReach));
    return stage_.lock().playback();
}

Status SceneHost::await(Stage& stage, double until, bool mustReach) {
    const auto playback = stage.lock().playback();
    stage.request(until);
    if (sightings)
        sightings->noteSimulated(playback, until);
    if (options_.threads > 0 && !awaitSettled(*playback, until, progress()))
        return fail("cancelled");
    const Status reached = stage.await(until);
    return mustReach ? reached : Status();
}

Result<Moment> SceneHost::momentOf(const Scene& scene, double time) {
    Stage& stage = sideStage_ ? *sideStage_ : sideStage_.emplace(options_);
    ORRERY_TRY(stage.publish(scene));
    warnOfBackends(scene);
    ORRERY_TRY(await(stage, time, true));
    return Moment::of(stage.lock().playback(), time);
}

Result<std::shared_ptr<const Moment>> SceneHost::moment() {
    if (authored_)
        return materialized_ ? materialized_ : authored_;
    ORRERY_TRY(simulate(0, false));
    return stage_.lock().moment();
}

Status SceneHost::materialize(Time time, const std::function<void()>& body) {
    const auto restore = qScopeGuard([this, outer = materialized_, authored = authored_] {
        materialized_ = outer;
        authored_ = authored;
    });
    if (!time) {
        materialized_.reset();
        body();
        return {};
    }
    ORRERY_TRY(simulate(*time));
    const auto lock = stage_.lock();
    authored_ = authored_ ? authored_ : lock.moment();
    const Materialized frame(lock, time);
    materialized_ = lock.moment();
    body();
    return {};
}

Result<Readings> SceneHost::readingsOf(Handle object) {
    return materialized_ ? attributesOf(stage_.lock(), paths_[object]) : attributesOf(nodeOf(object));
}

bool SceneHost::exists(Handle object) {
    if (object >= paths_.size() || paths_[object].empty())
        return false;
    const Path& path = paths_[object];
    if (sightings)
        sightings->noteRead(path);
    if (materialized_) {
        const std::size_t occurrence = materialized_->playback->occurrences().find(path);
        return occurrence != noIndex && materialized_->tableau.appearances[occurrence].exists;
    }
    return contains(path);
}

std::span<const NodeId> SceneHost::childIds(std::optional<NodeId> parent) {
    if (parent)
        return findNode(*parent)->children;
    return draft_ ? std::span<const NodeId>(draft_->childrenOf(std::nullopt)) : scene_.roots();
}

bool SceneHost::contains(const Path& path) const {
    // A draft only gains nodes.
    const auto drafted = std::ranges::find_if(path, [&](NodeId id) { return !scene_.find(id); });
    return scene_.contains({path.begin(), drafted}) &&
           std::all_of(drafted, path.end(), [&](NodeId id) { return findNode(id) != nullptr; });
}

std::string SceneHost::pathOf(Handle object) {
    const Path& path = paths_[object];
    return !path.empty() && contains(path) ? names_.format(path) : "its node";
}

Handle SceneHost::find(std::string_view absolutePath) {
    const Path path = names_.find(absolutePath);
    if (sightings && !path.empty())
        sightings->found.insert(path);
    return handleOf(path);
}

Handle SceneHost::parentOf(Handle object) {
    return handleOf(parentPath(paths_[object]));
}

std::vector<Handle> SceneHost::childrenOf(Handle object) {
    std::vector<Handle> children;
    for (const NodeId id : nodeOf(object).children)
        if (const Handle child = handleOf(childPath(paths_[object], id)); !materialized_ || exists(child))
            children.push_back(child);
    return children;
}

std::size_t SceneHost::occurrenceOf(Handle object) {
    return valueOrThrow(moment())->playback->occurrences().find(paths_[object]);
}

const Node& SceneHost::nodeOf(Handle object) {
    return materialized_ ? materialized_->tableau.nodeAt(occurrenceOf(object)) : *findNode(paths_[object].back());
}

NodeFacts SceneHost::factsOf(Handle object) {
    const Node& node = nodeOf(object);
    return {node.name, node.type, node.children.size(), node.id};
}

std::shared_ptr<const Timeline> SceneHost::posedTimeline() {
    if (!isScenePosed_)
        isScenePosed_ = hasPosedBodies(scene_);
    // A copy is frozen, since the caller may be holding a node of the draft.
    if (!posed_ && (*isScenePosed_ || isDraftPosed_))
        posed_ = Timeline::of(draft_ ? valueOrThrow(SceneBuilder(*draft_).freeze()) : scene_);
    return posed_;
}

Placement SceneHost::placementOf(Handle object) {
    if (object == noIndex)
        return {};
    if (materialized_)
        return materialized_->tableau.placements[occurrenceOf(object)];
    if (const auto timeline = posedTimeline())
        return timeline->placementAt(timeline->occurrences().find(paths_[object]), std::nullopt);
    Placement placement;
    for (const NodeId id : paths_[object])
        placement = placement.child(transformAt(*findNode(id), std::nullopt));
    return placement;
}

Result<Value> SceneHost::get(Handle object, const AttributeInfo& attribute) {
    if (!materialized_)
        return nodeOf(object).attributes.value(attribute);
    const auto readings = readingsOf(object);
    ORRERY_TRY(readings);
    const Reading* reading = readings->find(attribute);
    return reading ? reading->value : attribute.fallback;
}

Status SceneHost::set(Handle object, const AttributeInfo& attribute, const Value& value) {
    ORRERY_TRY(checkChangeable(object, attribute));
    ORRERY_TRY(changeNode(object, [&](Node& node) { node.setUnkeyed(attribute, value); }));
    if (nodeOf(object).type == NodeType::Clip) // It changes other nodes, which the script may read next.
        ORRERY_TRY(scene());
    return {};
}

Status SceneHost::setPosed(Handle object, const AttributeInfo& attribute, const Value& value) {
    const auto timeline = posedTimeline();
    if (!timeline || timeline->shifts().empty())
        return set(object, attribute, value);
    const ShownScene shown(*timeline);
    SceneBuilder moved(shown.scene());
    moved.edit(paths_[object].back()).setUnkeyed(attribute, value);
    return replace(shown.restore(moved.freeze()));
}

Status SceneHost::destroy(Handle object) {
    const auto edited = scene().and_then(
        [&](const Scene& current) { return unlinkHere(current, {&paths_[object], 1}, OwnJoints::Stay); });
    ORRERY_TRY(replace(edited.map([](const Edited& result) { return result.scene; })));
    move(Path(paths_[object]), {});
    return {};
}

BodyType SceneHost::typeOf(Handle object) {
    const Node& node = nodeOf(object);
    const double time = materialized_ ? materialized_->tableau.time.value_or(0) : 0;
    return node.type == NodeType::Terrain ? BodyType::Static : valueAt(node, attr::bodyType, time);
}

BodyState SceneHost::stateOf(Handle object) {
    if (!materialized_)
        return {placementOf(object).pose, nodeOf(object).get(attr::bodyVelocity),
                radians(nodeOf(object).get(attr::bodyAngularVelocity)), nodeOf(object).get(attr::bodyAsleep)};
    const std::size_t occurrence = occurrenceOf(object);
    const BodyState* recorded = materialized_->stateOf(occurrence);
    const std::size_t root = materialized_->playback->occurrences()[occurrence].physicsRoot;
    BodyState state = recorded ? *recorded : BodyState();
    state.pose = materialized_->tableau.placements[occurrence].pose;
    state.velocity = materialized_->velocityOf(occurrence);
    state.angularVelocity = materialized_->tableau.placementOf(root).pose.rotation * state.angularVelocity;
    return state;
}

MassDistribution SceneHost::massDistributionOf(Handle object) {
    const std::size_t occurrence = occurrenceOf(object);
    const auto now = valueOrThrow(moment());
    const Playback& playback = *now->playback;
    const auto& colliders = *now->worlds[playback.worldOf(occurrence)].colliders;
    return colliders[playback.bodyOf[occurrence]]->mass;
}

double SceneHost::massOf(Handle object) {
    const Node& node = nodeOf(object);
    if (!node.isEver(BodyType::Dynamic))
        return 0;
    const double mass = node.get(attr::bodyMass);
    const double density = node.get(attr::bodyDensity);
    return density > 0 ? density * massDistributionOf(object).volume : mass;
}

Vec3 SceneHost::centreOfMassOf(Handle object) {
    return placementOf(object).pose.apply(massDistributionOf(object).centre);
}

Status SceneHost::applyImpulse(Handle /*object*/, const Vec3& /*linear*/, const Vec3& /*angular*/) {
    return fail("a force acts during a step, so only a node's script can add one; GameObject:Push stores an impulse");
}

JointReading SceneHost::jointOf(Handle object) {
    if (materialized_)
        return jointReadingOf(*materialized_, occurrenceOf(object)).value_or(JointReading());
    const auto playback = valueOrThrow(simulate(0, false));
    return jointReadingOf(Moment::of(playback, 0.0), occurrenceOf(object)).value_or(JointReading());
}

Result<std::size_t> SceneHost::worldIn(const Playback& playback) const {
    if (!world.empty())
        return playback.findWorld(std::string_view(world));
    const std::size_t usual = playback.registry.defaultWorld();
    for (std::size_t index = 0; index < playback.worlds.size() && playback.worlds[usual].bodies.empty(); ++index)
        if (playback.worlds[index].def->isCaptured())
            return index;
    return usual;
}

Result<QueryResult> SceneHost::query(Call& /*call*/, const Query& query, std::string_view /*tag*/) {
    const auto now = moment();
    ORRERY_TRY(now);
    const Playback& playback = *(*now)->playback;
    auto result = worldIn(playback).and_then(
        [&](std::size_t index) { return runQuery(**now, query, index, sightings ? Explain::Yes : Explain::No); });
    ORRERY_TRY(result);
    lastQuery = query;
    if (sightings) {
        for (const Skipped& skipped : std::exchange(result->skipped, {}))
            if (skipped.reason != SkipReason::TooFar || result->hits.empty())
                sightings->noteRead(playback.occurrences().pathOf(skipped.target));
        if (!result->hits.empty())
            sightings->noteRead(playback.occurrences().pathOf(result->hits.front().target));
    }
    for (Hit& hit : result->hits)
        hit.target = handleOf(playback.occurrences().pathOf(hit.target));
    return result;
}

std::optional<LayerMatrix> SceneHost::layers() {
    return isWired_ ? std::optional(layerMatrixOf(settings())) : std::nullopt;
}

Status SceneHost::setLayers(const LayerMatrix& layers) {
    return draft().map(
        [&](SceneBuilder* draft) { draft->settings().set(attr::ignoredLayerPairs, layers.ignoredPairs()); });
}

} // namespace orrery::lua
