#include "app/cli/flags.h"
#include "app/cli/interruption.h"
#include "app/cli/progress_line.h"
#include "app/cli/render_readers.h"
#include "app/cli/staging.h"
#include "app/cli/subcommands.h"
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

struct RenderOptions {
    std::string output;
    std::optional<TimeRange> time;
    std::optional<double> fps;
    Vec2 size{1280, 720};
    std::optional<std::string> camera;
    std::optional<std::string> world;
    Shading shading = Shading::Shaded;
    bool shadows = true;
    BackdropChoice backdrop;
    bool transparent = false;

    std::vector<std::string> overlays;
    bool grid = false;
    bool colliders = false;
    std::vector<std::string> selected;
    std::optional<std::string> baseline;
    std::optional<std::string> ghostWorld;
};

void addOverlayFlags(CLI::App& command, RenderOptions& options) {
    command.add_option("--overlay", options.overlays, "all, " + overlayNames())
        ->type_name("[no-]NAME,...")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(faultOfOverlay);
    command.add_flag("--grid", options.grid, "The same as --overlay grid");
    command.add_flag("--colliders", options.colliders, "The same as --overlay colliders");
    command.add_option("--select", options.selected, "Outline it, and make overlays about it; repeatable")
        ->type_name("PATH")
        ->allow_extra_args(false);
    CLI::Option* baseline = addOption(command, "--baseline", options.baseline, anyText, "FILE",
                                      "Draw its run as ghosts (this scene's without --set)");
    addOption(command, "--ghost-world", options.ghostWorld, anyText, "W", "Draw it as ghosts in --world")
        ->needs("--world")
        ->excludes(baseline);
}

void addFlags(CLI::App& command, CommonOptions& common, RenderOptions& options) {
    addFileAndCommonFlags(command, common);
    command.add_option("-o,--output", options.output, "A .png, .jpg, .mp4 or .gif, or a sequence: f_####.png")
        ->type_name("OUT")
        ->required();
    addOption(command, "--time", options.time, readTimeRange, "T|FROM:TO[:STEP]",
              "Seconds (0 for an image, else the whole duration)");
    addOption(command, "--fps", options.fps, readFps, "N", "Frames a second (the scene's; 25 for a GIF)");
    addOption(command, "--size", options.size, readSize, "WxH", "Pixels (1280x720)");
    addOption(command, "--camera", options.camera, anyText, "PATH", "Look through it (frame all the motion)");
    addOption(command, "--world", options.world, anyText, "W", "Draw only this world");
    addOption(command, "--shading", options.shading, readShading, "shaded|wireframe|xray", "How to draw (shaded)");
    command.add_flag_callback("--no-shadows", [&options] { options.shadows = false; }, "Leave out shadows");
    addOption(command, "--backdrop", options.backdrop, readBackdrop, "COLOUR",
              "dark, light, r,g,b, #rrggbb or a name (dark)");
    command.add_flag("--transparent", options.transparent, "No backdrop, in a PNG or a GIF");
    addOverlayFlags(command, options);
}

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

} // namespace

Subcommand renderSubcommand() {
    return {.name = "render",
            .summary = "Draw an image, a sequence or a video, without a display",
            .examples = {"orrery render level.orrery -o still.png --time 2 --camera /Camera",
                         "orrery render level.orrery -o film.mp4 --overlay contacts"},
            .declare = declaration<RenderOptions>(addFlags, run),
            .drawsText = true};
}

} // namespace orrery::cli
