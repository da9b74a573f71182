#include "viewer/probe/probe.h"

namespace orrery {
namespace {

/// How far a line goes when nothing says so, as a share of the way to what was clicked.
constexpr double lineOvershoot = 1.25;

void shift(Query& query, const Vec3& offset) {
    query.origin += offset;
    query.end += offset;
}

/// The first occurrence of a probe that `only_path` allows, or `noIndex`.
std::size_t actingOccurrence(const Workspace& workspace, NodeId node) {
    for (const std::size_t probe : pinnedProbes(*workspace.playback()->timeline))
        if (workspace.occurrences()[probe].node->id == node)
            return probe;
    return noIndex;
}

} // namespace

Probe::Probe(Workspace& workspace) : workspace_(workspace) {
    aimAlong(loose_, loose_.direction, loose_.maxDistance);
    connect(&workspace, &Workspace::sceneChanged, this, &Probe::followScene);
    connect(&workspace, &Workspace::momentChanged, this, &Probe::forgetResult);
    connect(&workspace, &Workspace::sceneReplaced, this, [this] {
        world_.reset();
        typedReach_.reset();
        loose_.layers = {};
        clear();
    });
    connect(&workspace, &Workspace::shownWorldChanged, this, [this] {
        const std::size_t world = workspace_.shownWorld();
        world_ = world == noIndex ? std::nullopt : std::optional(workspace_.playback()->worlds[world].id);
        forgetResult();
    });
    connect(&workspace.selection(), &Selection::changed, this, &Probe::followSelection);
}

std::size_t Probe::carrier() const {
    const std::size_t probe = pinned();
    return probe == noIndex ? workspace_.occurrences().find(carrier_) : carrierOf(workspace_.occurrences(), probe);
}

AimedProbe Probe::aimed() const {
    const std::size_t world = world_ ? workspace_.playback()->findWorld(*world_) : noIndex;
    return {pinned(), carrier(), {loose_, world, carrier_.empty()}};
}

ProbeQuery Probe::asked() const {
    const AimedProbe now = aimed();
    return now.pinned == noIndex && now.carrier == noIndex ? now.loose : now.askedAt(*workspace_.moment());
}

const Result<QueryResult>& Probe::result() {
    if (result_)
        return *result_;
    return isAimed() ? result_.emplace(aimed().resultAt(*workspace_.moment())) : result_.emplace();
}

void Probe::aim(const Aim& aim) {
    ProbeQuery next = asked();
    Query& query = next.query;
    const QueryTraits& traits = traitsOf(query.kind);
    const double toPlace = distance(aim.course.origin, aim.place);
    const double usualReach = traits.motion == QueryTraits::Motion::Line ? lineOvershoot * toPlace
                              : toPlace < Query().maxDistance            ? Query().maxDistance
                                                                         : 100 * toPlace;
    query.origin = traits.isCast() ? aim.course.origin : aim.place;
    aimAlong(query, aim.course.direction, aim.reach.value_or(typedReach_.value_or(usualReach)));

    releasePinned();
    carrier_ = workspace_.occurrences().pathOf(aim.carrier);
    sight_ = aim.sight;
    otherOrigin_ = (traits.isCast() ? aim.place : aim.course.origin) - anchor();
    isLooseAimed_ = true;
    setLoose(next);
    emit chosen();
}

void Probe::ask(ProbeQuery asked) {
    Query& query = asked.query;
    if (traitsOf(query.kind).motion == QueryTraits::Motion::Line)
        aimAt(query, query.end);
    else
        aimAlong(query, query.direction, query.maxDistance);
    releasePinned();
    unaim();
    isLooseAimed_ = true;
    setLoose(asked);
    emit chosen();
}

void Probe::choose(std::size_t probe) {
    workspace_.selection().set({workspace_.occurrences().pathOf(probe)});
    followSelection(); // It may have been selected already.
    emit chosen();
}

void Probe::clear() {
    releasePinned();
    unaim();
    forgetResult();
}

void Probe::edit(const ProbeEdit& edit) {
    if (pinned() != noIndex)
        emit pinnedEdited(edit);
    else
        editLoose(edit);
}

void Probe::followScene() {
    const Scene& scene = workspace_.scene();
    result_.reset();
    if (!carrier_.empty() && !scene.contains(carrier_))
        unaim();
    if (!pinned_.empty() && !scene.contains(pinned_)) // It may have another parent now.
        pinned_ = workspace_.occurrences().pathOf(actingOccurrence(workspace_, pinned_.back()));
    if (!pinned_.empty() && scene.node(pinned_.back()).type != NodeType::Probe)
        pinned_.clear();
}

void Probe::followSelection() {
    const Occurrences& occurrences = workspace_.occurrences();
    const Path path = workspace_.selection().current();
    if (path.empty() || workspace_.scene().node(path.back()).type != NodeType::Probe)
        return;
    const std::size_t selected = occurrences.find(path);
    const std::size_t other = occurrences.isChosen(selected) ? noIndex : actingOccurrence(workspace_, path.back());
    const std::size_t acting = other == noIndex ? selected : other;
    if (acting == pinned())
        return;
    unaim();
    pinned_ = occurrences.pathOf(acting);
    forgetResult();
    emit chosen();
}

void Probe::unaim() {
    carrier_.clear();
    sight_.reset();
    otherOrigin_.reset();
    isLooseAimed_ = false;
}

/// Deselects the probes too, so that selecting one again brings it back.
void Probe::releasePinned() {
    pinned_.clear();
    std::vector<Path> paths = workspace_.selection().paths();
    const auto isProbe = [&](const Path& path) { return workspace_.scene().node(path.back()).type == NodeType::Probe; };
    if (std::erase_if(paths, isProbe) > 0)
        workspace_.selection().set(std::move(paths));
}

void Probe::forgetResult() {
    result_.reset();
    emit changed();
}

void Probe::editLoose(const ProbeEdit& edit) {
    using enum FieldEdit::Phase;
    const ProbeQuery before = beforeDrag_.value_or(asked());
    beforeDrag_ = edit.phase == Preview ? std::optional(before) : std::nullopt;
    if (edit.phase == Commit)
        return;
    ProbeQuery next = before;
    if (edit.phase != Cancel)
        edit.change(next);

    Query& query = next.query;
    if (query.origin != before.query.origin || query.direction != before.query.direction) {
        isLooseAimed_ = true;
        otherOrigin_.reset();
        sight_.reset();
    } else if (query.maxDistance != before.query.maxDistance) {
        typedReach_ = query.maxDistance;
    }
    if (otherOrigin_ && traitsOf(query.kind).isCast() != traitsOf(before.query.kind).isCast()) {
        query.origin = anchor() + std::exchange(*otherOrigin_, query.origin - anchor());
        aimAlong(query, query.direction, query.maxDistance);
    }
    setLoose(next);
}

void Probe::setLoose(ProbeQuery asked) {
    shift(asked.query, -anchor());
    loose_ = asked.query;
    world_ = asked.world == noIndex ? std::nullopt : std::optional(workspace_.playback()->worlds[asked.world].id);
    forgetResult();
}

Vec3 Probe::anchor() const {
    const std::size_t followed = workspace_.occurrences().find(carrier_);
    return followed == noIndex ? Vec3(0) : workspace_.moment()->tableau.placements[followed].pose.position;
}

void selectOccurrence(Workspace& workspace, std::size_t occurrence) {
    const Path path = workspace.occurrences().pathOf(occurrence);
    workspace.selection().set({hierarchy::rowFor(workspace.scene(), path, workspace.components())});
}

} // namespace orrery
