#include "app/cli/command_line.h"

#include "engine/core/text.h"

#include <CLI/CLI.hpp>

#include <charconv>

namespace orrery::cli {
namespace {

constexpr double mostTimes = 10'000'000;

/// Reads a flag's text, or says what it should have been.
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

Result<std::string> anyText(const std::string& text) {
    return text;
}

Result<double> readTime(const std::string& text) {
    const auto time = parseNumber(text);
    if (!time || *time < 0 || *time > attr::duration.range.max)
        return fail("a time from 0 to {} seconds", attr::duration.range.max);
    return *time;
}

Result<std::vector<double>> readTimes(const std::string& text) {
    if (text.find(':') == std::string::npos)
        return readTime(text).map([](double time) { return std::vector{time}; });
    const auto range = parseNumbers(text, ':').value_or(std::vector<double>());
    if (range.size() != 3 || range[0] < 0 || range[1] < range[0] || range[1] > attr::duration.range.max ||
        range[2] <= 0)
        return fail("FROM:TO:STEP with 0 <= FROM <= TO <= {} and STEP above 0", attr::duration.range.max);
    const double steps = std::floor((range[1] - range[0]) / range[2] + 1e-9);
    if (steps >= mostTimes)
        return fail("a range of at most {} times", mostTimes);
    // Rounded to 15 digits, the third step of 0.1 is the same time as a typed 0.3.
    std::vector<double> times;
    for (int step = 0; step <= steps; ++step)
        times.push_back(parseNumber(fmt::format("{:.15g}", range[0] + step * range[2])).value_or(0));
    return times;
}

Result<double> readDistance(const std::string& text) {
    if (const auto distance = parseNumber(text); distance && *distance >= 0)
        return *distance;
    return fail("a distance of at least 0");
}

Result<Vec3> readVector(const std::string& text) {
    if (const auto numbers = parseNumbers(text, ','); numbers && numbers->size() == 3)
        return Vec3((*numbers)[0], (*numbers)[1], (*numbers)[2]);
    return fail("three finite numbers x,y,z");
}

Result<LayerMask> readMask(const std::string& text) {
    const bool isHex = asciiLowerCase(text).starts_with("0x");
    std::int64_t bits = 0;
    const char* end = text.data() + text.size();
    const auto read = std::from_chars(text.data() + (isHex ? 2 : 0), end, bits, isHex ? 16 : 10);
    if (read.ec != std::errc() || read.ptr != end || bits < INT32_MIN || bits > UINT32_MAX)
        return fail("a mask of 32 bits, such as 5, 0xFF or -1");
    return LayerMask{static_cast<std::uint32_t>(bits)};
}

Result<Vec2> readSize(const std::string& text) {
    constexpr double longestSide = 8192;
    const auto sides = parseNumbers(asciiLowerCase(text), 'x').value_or(std::vector<double>());
    const Vec2 size = sides.size() == 2 ? Vec2(sides[0], sides[1]) : Vec2(0);
    if (size != clamp(floor(size), 1.0, longestSide))
        return fail("WIDTHxHEIGHT, each from 1 to {}", longestSide);
    return size;
}

Result<bool> readQueryKind(const std::string& text) {
    if (text != "raycast" && text != "raycast-all")
        return fail("raycast or raycast-all");
    return text == "raycast-all";
}

class Parser {
public:
    Parser() {
        app_.set_version_flag("--version", "Orrery " ORRERY_VERSION);
        app_.add_option("FILE", invocation_.common.file, "A scene or a model to open in the window");
        addOverrides(app_);
        app_.require_subcommand(0, 1);
        addTree();
        addInspect();
        addSimulate();
        addQuery();
        addRender();
        addConvert();
    }

    tl::expected<Invocation, ExitStatus> parse(int argc, const char* const* argv) {
        try {
            app_.parse(argc, argv);
        } catch (const CLI::ParseError& error) {
            return tl::unexpected(app_.exit(error) == 0 ? Success : WrongCall);
        }
        return invocation_;
    }

private:
    void addOverrides(CLI::App& command) {
        command.add_option("--set", invocation_.common.overrides, "Change the scene for this call; repeatable")
            ->type_name("PATH:ATTRIBUTE=VALUE")
            ->allow_extra_args(false);
    }

    template <class Options>
    CLI::App& addCommand(const std::string& name, const std::string& help, const Options& options) {
        CLI::App& command = *app_.add_subcommand(name, help);
        command.add_option("FILE", invocation_.common.file, "A scene or a model")->required();
        addOverrides(command);
        command.add_flag("--json", invocation_.common.json, "Print one JSON object a line");
        command.add_option("--threads", invocation_.common.threads, "Worlds to simulate at once (one per core)")
            ->check(CLI::Range(1, 256));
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
    }

    void addQuery() {
        CLI::App& command = addCommand("query", "Cast a ray at any time, and explain what it skipped", query_);
        addOption(command, "KIND", query_.all, readQueryKind, "", "raycast or raycast-all")->required();
        addOption(command, "--origin", query_.ray.origin, readVector, "X,Y,Z", "In scene space")->required();
        addOption(command, "--direction", query_.ray.direction, readVector, "X,Y,Z", "Of any length")->required();
        addOption(command, "--max-distance", query_.ray.maxDistance, readDistance, "D", "Metres (10000)");
        addOption(command, "--mask", query_.ray.layers, readMask, "M", "A bit for each layer to hit (all)");
        addOption(command, "--time", query_.time, readTime, "T", "Seconds (0)");
        addOption(command, "--world", query_.world, anyText, "W", "A physics root's path, or default (every world)");
    }

    void addRender() {
        CLI::App& command = addCommand("render", "Draw an image, without a display", render_);
        command.add_option("-o,--output", render_.output, "A .png or .jpg file")->required();
        addOption(command, "--time", render_.time, readTime, "T", "Seconds (0)");
        addOption(command, "--size", render_.size, readSize, "WxH", "Pixels (1280x720)");
        addOption(command, "--camera", render_.camera, anyText, "PATH", "Look through it (frame the scene)");
        addOption(command, "--world", render_.world, anyText, "W", "Draw only this world");
        command.add_flag("--grid", render_.grid, "Draw the ground grid");
        command.add_flag("--colliders", render_.colliders, "Draw colliders");
    }

    void addConvert() {
        addCommand("convert", "Save a scene or a model as a scene file", convert_)
            .add_option("OUT", convert_.output, "An .orrery file")
            ->required();
    }

    CLI::App app_{"Orrery: a scene editor in which physics scrubs like keyframes.", "orrery"};
    Invocation invocation_;
    TreeOptions tree_;
    InspectOptions inspect_;
    SimulateOptions simulate_;
    QueryOptions query_;
    RenderOptions render_;
    ConvertOptions convert_;
};

} // namespace

tl::expected<Invocation, ExitStatus> parse(int argc, const char* const* argv) {
    return Parser().parse(argc, argv);
}

} // namespace orrery::cli
