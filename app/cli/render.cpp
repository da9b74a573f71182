#include "app/cli/commands.h"
#include "app/cli/interruption.h"
#include "app/cli/progress_line.h"
#include "app/cli/terminal.h"
#include "engine/io/json/json.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/hierarchy/paths.h"
#include "viewer/film/film.h"
#include "viewer/film/overlay_names.h"
#include "viewer/theme.h"

#include <QFont>
#include <QGuiApplication>

#include <algorithm>

namespace orrery::cli {
namespace {

Result<std::size_t> occurrenceAt(const Playback& playback, const std::string& text) {
    const auto path = parsePath(playback.scene(), text);
    ORRERY_TRY(path);
    if (path->empty())
        return fail("{} is the whole scene, not a node", text);
    return playback.occurrences().find(*path);
}

Status setTimes(Shot& shot, const FilmFile& file, const RenderOptions& options) {
    const Settings& settings = shot.playback->scene().settings();
    const TimeRange whole{0, file.kind == FilmFile::Kind::Image ? 0 : settings.get(attr::duration)};
    const TimeRange range = options.time.value_or(whole);
    if (file.isVideo() && range.start == range.end)
        return fail("a video needs a range of time, such as --time 0:2");
    shot.fps =
        options.fps.value_or(range.step ? file.nearestFps(1 / *range.step) : file.usualFps(settings.get(attr::fps)));
    shot.times = {range.start, range.end, range.step.value_or(1 / shot.fps)};
    return {};
}

Status setSubjects(Shot& shot, const RenderOptions& options) {
    const Playback& playback = *shot.playback;
    const auto world = chosenWorld(playback, options.world);
    ORRERY_TRY(world);
    shot.onlyWorld = *world;
    if (options.camera) {
        const auto camera = occurrenceAt(playback, *options.camera);
        if (!camera || playback.occurrences()[*camera].node->type != NodeType::Camera)
            return camera ? fail("{} is not a camera", *options.camera) : fail(camera.error());
        shot.camera = *camera;
    }
    for (const std::string& path : options.selected)
        ORRERY_TRY(occurrenceAt(playback, path).map([&](std::size_t found) { shot.selected.push_back(found); }));
    shot.outlinesSelected = true;
    return {};
}

void setLook(Shot& shot, const RenderOptions& options) {
    shot.size = {static_cast<int>(options.size.x), static_cast<int>(options.size.y)};
    shot.shading = options.shading;
    shot.shadows = options.shadows;
    shot.transparent = options.transparent;
    shot.isDark = options.backdrop.isDark;
    shot.backdrop = options.backdrop.color;
}

/// As in the window, a selected transmitter or probe is the one that the overlays are about.
Status setOverlays(Shot& shot, const RenderOptions& options) {
    const Timeline& timeline = *shot.playback->timeline;
    OverlayChoice& choice = shot.overlays = leastOverlays(timeline);
    choice.shown.insert(OverlayKind::Legend);
    choice.showIf(OverlayKind::Grid, options.grid);
    choice.showIf(OverlayKind::Colliders, options.colliders);
    choice.showIf(OverlayKind::Ghosts, options.baseline || options.ghostWorld);
    for (const std::string& name : options.overlays)
        ORRERY_TRY(chooseOverlay(name, choice.shown, choice.colorBy));

    const auto firstOf = [&](NodeType type, std::span<const std::size_t> among) {
        const auto found =
            std::ranges::find(among, type, [&](std::size_t each) { return timeline.occurrences()[each].node->type; });
        return found == among.end() ? noIndex : *found;
    };
    choice.transmitter = firstOf(NodeType::Transmitter, shot.selected);
    if (choice.transmitter == noIndex)
        choice.transmitter = firstOf(NodeType::Transmitter, timeline.fittings());
    if (const std::size_t probe = firstOf(NodeType::Probe, shot.selected); probe != noIndex)
        choice.probe = {probe, carrierOf(timeline.occurrences(), probe)};
    return {};
}

Status compareWorlds(Shot& shot, const std::string& name) {
    const auto world = shot.playback->findWorld(name);
    ORRERY_TRY(world);
    const ComparedWorld own{shot.playback, shot.onlyWorld};
    const ComparedWorld other{shot.playback, *world};
    for (const ComparedWorld& each : {own, other})
        if (!each.played().run)
            return fail("the world {} has no bodies to compare", each.name());
    shot.overlays.comparisons.emplace_back(own, other);
    return {};
}

/// The run that ghosts show.
struct Baseline {
    Stage stage;
    FileAccess inputs;
};

/// With the baseline's file, or else with the scene as it is without its overrides.
Status compareRuns(Shot& shot, Baseline& other, const CommonOptions& common, const RenderOptions& options) {
    CommonOptions unchanged = common;
    unchanged.overrides.clear();
    const auto inputs =
        load(other.stage,
             options.baseline ? CommonOptions{.file = *options.baseline, .allowed = common.allowed} : unchanged);
    ORRERY_TRY(inputs);
    other.inputs = *inputs;
    const std::shared_ptr<const Playback> before = other.stage.lock().playback();
    for (const std::size_t world : changedWorlds(*shot.playback, *before))
        shot.overlays.comparisons.emplace_back(
            ComparedWorld{shot.playback, world},
            ComparedWorld{before, before->findWorld(shot.playback->worlds[world].id)});
    shot.overlays.comparesBaseline = options.baseline.has_value();
    if (shot.overlays.comparisons.empty())
        warn("there are no ghosts, since no world's physics differs");
    return {};
}

Status setGhosts(Shot& shot, Baseline& other, const CommonOptions& common, const RenderOptions& options) {
    if (!shot.overlays.shows(OverlayKind::Ghosts))
        return {};
    if (options.ghostWorld)
        return compareWorlds(shot, *options.ghostWorld);
    if (options.baseline || !common.overrides.empty())
        return compareRuns(shot, other, common, options);
    if (std::ranges::count(options.overlays, "ghosts") > 0)
        return fail("ghosts need something to compare with: --set, --baseline or --ghost-world");
    return {};
}

Status renderWithProgress(const Shot& shot, const FilmFile& file) {
    const Interruption interruption;
    ProgressLine line;
    return renderFilm(shot, file, {interruption.token(), line.progress().report});
}

void report(const Shot& shot, const FilmFile& file, const CommonOptions& common) {
    const QSize size = file.fitted(shot.size);
    if (size != shot.size)
        warn(fmt::format("H.264 has no odd sides, so the video is {}x{}", size.width(), size.height()));
    if (!common.json)
        return;
    OrderedJson line{{"output", file.path.toStdString()},
                     {"frames", shot.times.count()},
                     {"width", size.width()},
                     {"height", size.height()}};
    if (file.kind != FilmFile::Kind::Image)
        line["fps"] = jsonNumber(shot.fps);
    printLine("{}", compactText(line));
}

} // namespace

Status run(Stage& stage, const CommonOptions& common, const RenderOptions& options) {
    const auto file = FilmFile::named(QString::fromStdString(options.output));
    ORRERY_TRY(file);
    Shot shot{stage.lock().playback()};
    Baseline compared{Stage(simulationOptions(common))};
    setLook(shot, options);
    ORRERY_TRY(setTimes(shot, *file, options));
    ORRERY_TRY(setSubjects(shot, options));
    ORRERY_TRY(setOverlays(shot, options));
    ORRERY_TRY(setGhosts(shot, compared, common, options));
    shot.awaited = compared.stage.lock().playback();

    QGuiApplication::setFont(interfaceFont());
    stage.request(shot.simulatedUntil());
    compared.stage.request(shot.times.last());
    ORRERY_TRY(renderWithProgress(shot, *file));
    report(shot, *file, common);
    return {};
}

} // namespace orrery::cli
