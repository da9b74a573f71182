#include "app/cli/command_line.h"

#include "app/cli/readers.h"
#include "app/cli/reference.h"
#include "engine/io/model_axes.h"
#include "engine/io/scene_files.h"
#include "viewer/film/overlay_names.h"

#include <CLI/CLI.hpp>

namespace orrery::cli {
namespace {

template <class T>
using Reader = Result<T> (*)(const std::string&);

template <class Target, class T>
CLI::Option* addOption(CLI::App& command, const std::string& name, Target& target, Reader<T> read,
                       const std::string& form, const std::string& help) {
    const auto store = [&target, read, name](const std::string& text) {
        auto value = read(text);
        if (!value)
            throw CLI::ValidationError(name, fmt::format("\"{}\" is not {}", text, value.error().message));
        target = *std::move(value);
    };
    return command.add_option_function<std::string>(name, store, help)->type_name(form);
}

/// Which kinds of query take a flag.
struct QueryFlag {
    std::string name;
    bool (*isTaken)(const QueryTraits&);
    bool isNeeded = true;
};

void checkQueryFlags(const CLI::App& command, const QueryTraits& kind) {
    using enum QueryTraits::Form;
    using enum QueryTraits::Motion;
    const std::array<QueryFlag, 7> flags{{
        {"--direction", [](const auto& each) { return each.motion == Direction; }},
        {"--max-distance", [](const auto& each) { return each.motion == Direction; }, false},
        {"--end", [](const auto& each) { return each.motion == Line; }},
        {"--radius", [](const auto& each) { return each.form == Sphere || each.form == Capsule; }},
        {"--half-height", [](const auto& each) { return each.form == Capsule; }},
        {"--half-extents", [](const auto& each) { return each.form == Box; }},
        {"--rotation", [](const auto& each) { return each.form == Box || each.form == Capsule; }, false},
    }};
    for (const QueryFlag& flag : flags)
        if (command.count(flag.name) > 0 && !flag.isTaken(kind))
            throw CLI::ValidationError(fmt::format("{} does not take {}", kind.name, flag.name));
    for (const QueryFlag& flag : flags)
        if (command.count(flag.name) == 0 && flag.isTaken(kind) && flag.isNeeded)
            throw CLI::ValidationError(fmt::format("{} needs {}", kind.name, flag.name));
}

/// Without a model to read, `--unit` and `--up` can only be about the one that is written.
void passAxesOn(CommonOptions& common, AxisFlags& output) {
    if (!common.file.empty() && !isSceneFile(QString::fromStdString(common.file)))
        return;
    if (!output.unit)
        std::swap(output.unit, common.axes.unit);
    if (!output.up)
        std::swap(output.up, common.axes.up);
}

/// From a form such as `x|y|z`, or from help that is nothing but a list of words.
std::vector<std::string> choicesOf(const CLI::Option& option) {
    const auto isWord = [](const std::string& text) {
        return text.find_first_not_of("abcdefghijklmnopqrstuvwxyz-_") == std::string::npos;
    };
    for (auto words :
         {CLI::detail::split(option.get_type_name(), '|'), CLI::detail::split(option.get_description(), ',')}) {
        for (std::string& word : words)
            CLI::detail::trim(word);
        if (words.size() > 1 && std::ranges::all_of(words, isWord))
            return words;
    }
    return {};
}

CommandHelp helpOf(const CLI::App& command) {
    CommandHelp help{command.get_parent() ? command.get_name() : "", command.get_description()};
    for (const CLI::Option* option : command.get_options())
        help.parameters.push_back(
            {CLI::detail::split(option->get_name(option->get_positional(), !option->get_positional()), ','),
             option->get_expected_max() > 0 && !option->get_positional() ? option->get_type_name() : "",
             option->get_description(), choicesOf(*option)});
    return help;
}

class Parser {
public:
    Parser() {
        app_.set_version_flag("--version", "Orrery " ORRERY_VERSION);
        app_.add_option("FILE", invocation_.common.file, "A scene or a model to open in the window");
        addReadingOptions(app_);
        app_.add_option("--watch", window_.watchedScript,
                        "Run a Lua script in the window, and again whenever it is saved")
            ->type_name("SCRIPT");
        app_.require_subcommand(0, 1);
        addTree();
        addInspect();
        addSimulate();
        addCheck();
        addVerify();
        addQuery();
        addRender();
        addConvert();
        addRun();
        addSnapshot();
        app_.footer("Examples:\n" + examplesOf(""));
        for (CLI::App* command : app_.get_subcommands(nullptr))
            command->footer("Defaults stand in brackets. Examples:\n" + examplesOf(command->get_name()));
    }

    std::vector<CommandHelp> help() const {
        std::vector<CommandHelp> commands{helpOf(app_)};
        for (const CLI::App* command : app_.get_subcommands(nullptr))
            commands.push_back(helpOf(*command));
        return commands;
    }

    tl::expected<Invocation, ExitStatus> parse(int argc, const char* const* argv) {
        try {
            app_.parse(argc, argv);
            if (app_.count("--watch") > 0 && !app_.get_subcommands().empty())
                throw CLI::ValidationError("--watch is for the window, and goes with no subcommand");
            if (app_.get_subcommands().empty())
                invocation_.command = window_;
            if (app_.got_subcommand("query"))
                checkQueryFlags(*app_.get_subcommand("query"), traitsOf(query_.query.kind));
            if (auto* convert = std::get_if<ConvertOptions>(&invocation_.command))
                passAxesOn(invocation_.common, convert->outputAxes);
            if (auto* run = std::get_if<RunOptions>(&invocation_.command); run && run->output)
                passAxesOn(invocation_.common, run->outputAxes);
        } catch (const CLI::ParseError& error) {
            return tl::unexpected(app_.exit(error) == 0 ? Success : WrongCall);
        }
        return invocation_;
    }

private:
    void addReadingOptions(CLI::App& command) {
        command.add_option("--set", invocation_.common.overrides, "Change the scene for this call; repeatable")
            ->type_name("PATH:ATTRIBUTE=VALUE")
            ->allow_extra_args(false);
        command.add_option("--allow", invocation_.common.allowed, "Let FILE read files there too; repeatable")
            ->type_name("FOLDER")
            ->allow_extra_args(false)
            ->check(CLI::Validator(CLI::ExistingDirectory).description(""));
    }

    static void addOutputAxes(CLI::App& command, AxisFlags& axes) {
        addOption(command, "--out-unit", axes.unit, readUnit, "UNIT", "Of an OBJ, STL or PLY that is written (m)");
        addOption(command, "--out-up", axes.up, readUpAxis, "AXIS", "Of an OBJ, STL or PLY that is written (y)");
    }

    template <class Options>
    CLI::App& addCommand(const std::string& name, const std::string& help, const Options& options) {
        CLI::App& command = *app_.add_subcommand(name, help);
        const auto isNamed = [](const std::string& file) { return file.empty() ? "the name is empty" : ""; };
        command.add_option("FILE", invocation_.common.file, "A scene or a model")->required()->check(isNamed);
        return addCommonOptions(command, options);
    }

    template <class Options>
    CLI::App& addCommonOptions(CLI::App& command, const Options& options) {
        addReadingOptions(command);
        addOption(command, "--unit", invocation_.common.axes.unit, readUnit, "UNIT",
                  "Of a model: m, cm, mm, in, ft, km or metres (what the file says)");
        addOption(command, "--up", invocation_.common.axes.up, readUpAxis, "AXIS",
                  "Of a model: x, y or z (what the file says)");
        command.add_flag("--json", invocation_.common.json, "Print one JSON object a line");
        command.add_option("--threads", invocation_.common.threads, "Worlds to simulate at once (one per core)")
            ->check(CLI::Range(1, 256).description(""))
            ->type_name("N");
        command.callback([this, &options] { invocation_.command = options; });
        return command;
    }

    void addTree() {
        addCommand("tree", "List the hierarchy", tree_)
            .add_flag("--components", tree_.components, "List components too");
    }

    void addInspect() {
        CLI::App& command = addCommand("inspect", "Show a node's attributes and state", inspect_);
        command.add_option("PATH", inspect_.path, "Such as /Moon/Stack/Crate (/, the whole scene)");
        addOption(command, "--time", inspect_.times, readTimes, "T|FROM:TO:STEP", "Seconds (as authored)");
    }

    void addSimulate() {
        CLI::App& command = addCommand("simulate", "Run every world and print a hash of each", simulate_);
        addOption(command, "--until", simulate_.until, readTime, "T", "Seconds (the scene's duration)");
        command.add_flag("--events", simulate_.events, "List contact, trigger and joint events too");
        addOption(command, "--csv", simulate_.csv, anyText, "OUT", "Write every body's state at each frame");
    }

    void addCheck() {
        CLI::App& command = addCommand("check", "Run every world and list its problems", check_);
        addOption(command, "--until", check_.until, readTime, "T", "Seconds (the scene's duration)");
    }

    void addVerify() {
        CLI::App& command =
            addCommand("verify", "Run every world twice and once resumed, and compare the bits", verify_);
        addOption(command, "--until", verify_.until, readTime, "T", "Seconds (the scene's duration)");
        command.add_flag("--steps", verify_.steps, "List the hash of every step, to compare with another machine's");
    }

    void addQuery() {
        CLI::App& command = addCommand("query", "Cast or overlap at any time, and explain what was skipped", query_);
        Query& query = query_.query;
        addOption(command, "KIND", query.kind, readQueryKind, "", queryKindNames())->required();
        addOption(command, "--origin", query.origin, readVector, "X,Y,Z", "In scene space")->required();
        addOption(command, "--direction", query.direction, readVector, "X,Y,Z", "Of a cast; of any length");
        addOption(command, "--max-distance", query.maxDistance, readDistance, "D", "Metres (10000)");
        addOption(command, "--end", query.end, readVector, "X,Y,Z", "Of a linecast");
        addOption(command, "--radius", query.radius, readDistance, "R", "Of a sphere or a capsule");
        addOption(command, "--half-height", query.halfHeight, readDistance, "H", "Of a capsule's straight part");
        addOption(command, "--half-extents", query.halfExtents, readExtents, "X,Y,Z", "Of a box");
        addOption(command, "--rotation", query.rotation, readRotation, "X,Y,Z[,W]",
                  "Of a capsule or a box: degrees, or a quaternion");
        addOption(command, "--mask", query.layers, readMask, "M", "A bit for each layer to hit (all)");
        addOption(command, "--time", query_.time, readTime, "T", "Seconds (0)");
        addOption(command, "--world", query_.world, anyText, "W", "A physics root's path, or default (every world)");
    }

    void addRender() {
        CLI::App& command = addCommand("render", "Draw an image, a sequence or a video, without a display", render_);
        command.add_option("-o,--output", render_.output, "A .png, .jpg, .mp4 or .gif, or a sequence: f_####.png")
            ->type_name("OUT")
            ->required();
        addOption(command, "--time", render_.time, readTimeRange, "T|FROM:TO[:STEP]",
                  "Seconds (0 for an image, else the whole duration)");
        addOption(command, "--fps", render_.fps, readFps, "N", "Frames a second (the scene's; 25 for a GIF)");
        addOption(command, "--size", render_.size, readSize, "WxH", "Pixels (1280x720)");
        addOption(command, "--camera", render_.camera, anyText, "PATH", "Look through it (frame all the motion)");
        addOption(command, "--world", render_.world, anyText, "W", "Draw only this world");
        addOption(command, "--shading", render_.shading, readShading, "shaded|wireframe|xray", "How to draw (shaded)");
        command.add_flag_callback("--no-shadows", [this] { render_.shadows = false; }, "Leave out shadows");
        addOption(command, "--backdrop", render_.backdrop, readBackdrop, "COLOUR",
                  "dark, light, r,g,b, #rrggbb or a name (dark)");
        command.add_flag("--transparent", render_.transparent, "No backdrop, in a PNG or a GIF");
        addOverlayOptions(command);
    }

    void addOverlayOptions(CLI::App& command) {
        command.add_option("--overlay", render_.overlays, "all, " + overlayNames())
            ->type_name("[no-]NAME,...")
            ->delimiter(',')
            ->allow_extra_args(false)
            ->check(faultOfOverlay);
        command.add_flag("--grid", render_.grid, "The same as --overlay grid");
        command.add_flag("--colliders", render_.colliders, "The same as --overlay colliders");
        command.add_option("--select", render_.selected, "Outline it, and make overlays about it; repeatable")
            ->type_name("PATH")
            ->allow_extra_args(false);
        CLI::Option* baseline = addOption(command, "--baseline", render_.baseline, anyText, "FILE",
                                          "Draw its run as ghosts (this scene's without --set)");
        addOption(command, "--ghost-world", render_.ghostWorld, anyText, "W", "Draw it as ghosts in --world")
            ->needs("--world")
            ->excludes(baseline);
    }

    void addConvert() {
        CLI::App& command = addCommand("convert", "Save as a scene file, or export as a model", convert_);
        command.add_option("OUT", convert_.output, "An .orrery, .glb, .gltf, .obj, .stl or .ply file")->required();
        addOption(command, "--time", convert_.time, readTime, "T", "Seconds, for OBJ, STL and PLY (0)");
        addOutputAxes(command, convert_.outputAxes);
    }

    void addRun() {
        CLI::App& command = *app_.add_subcommand("run", "Run a Lua script that builds, edits or tests a scene");
        command.add_option("SCRIPT", run_.script, "A .lua file")->required();
        command.add_option("FILE", invocation_.common.file, "A scene or a model to start from (none)");
        addOption(command, "-o,--output", run_.output, anyText, "OUT",
                  "Save or export the scene as the script leaves it");
        command.add_option("--arg", run_.arguments, "A text for the script's `arg` list; repeatable")
            ->allow_extra_args(false);
        addOutputAxes(command, run_.outputAxes);
        addCommonOptions(command, run_);
    }

    void addSnapshot() {
        CLI::App& command = addCommand("snapshot", "Write one moment as JSON for an outside solver", snapshot_);
        addOption(command, "--time", snapshot_.time, readTime, "T", "Seconds (0)");
        command.add_flag("--static", snapshot_.isStatic, "As authored, without motion or deformation");
        addOption(command, "-o,--output", snapshot_.output, anyText, "OUT", "A file (standard output)");
    }

    CLI::App app_{"Orrery: a scene editor in which physics scrubs like keyframes.", "orrery"};
    Invocation invocation_;
    WindowOptions window_;
    TreeOptions tree_;
    InspectOptions inspect_;
    SimulateOptions simulate_;
    CheckOptions check_;
    VerifyOptions verify_;
    QueryOptions query_;
    RenderOptions render_;
    ConvertOptions convert_;
    RunOptions run_;
    SnapshotOptions snapshot_;
};

} // namespace

tl::expected<Invocation, ExitStatus> parse(int argc, const char* const* argv) {
    const std::vector<std::string> arguments(argv, argv + argc);
    if (argc == 2 && arguments[1] == "--manual-page")
        fmt::print("{}", manualPage(Parser().help(), ORRERY_VERSION));
    else if (argc >= 2 && arguments[1] == "--complete")
        for (const std::string& word : completions(Parser().help(), std::span(arguments).subspan(2)))
            fmt::print("{}\n", word);
    else
        return Parser().parse(argc, argv);
    return tl::unexpected(Success);
}

} // namespace orrery::cli
