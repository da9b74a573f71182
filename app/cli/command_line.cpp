#include "app/cli/command_line.h"

#include "app/cli/flags.h"
#include "app/cli/reference.h"
#include "app/cli/subcommands.h"

namespace orrery::cli {
namespace {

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

CommandHelp helpOf(const CLI::App& command, const std::vector<std::string>& examples) {
    CommandHelp help{command.get_parent() ? command.get_name() : "", command.get_description(), examples};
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
        addReadingFlags(app_, invocation_.common);
        app_.add_option("--watch", invocation_.watchedScript,
                        "Run a Lua script in the window, and again whenever it is saved")
            ->type_name("SCRIPT");
        addOption(app_, "--time", invocation_.time, readTime, "T", "Seconds at which to open FILE (where it was left)");
        app_.add_option("--select", invocation_.selected, "A node to select and frame in FILE; repeatable")
            ->type_name("PATH")
            ->allow_extra_args(false);
        app_.require_subcommand(0, 1);
        for (const auto describe : subcommands)
            add(describe());
        app_.footer("Examples:\n" + indented(examples_));
    }

    std::vector<CommandHelp> help() const {
        std::vector<CommandHelp> commands{helpOf(app_, examples_)};
        for (const Declared& each : declared_)
            commands.push_back(helpOf(*each.command, each.subcommand.examples));
        return commands;
    }

    tl::expected<Invocation, ExitStatus> parse(int argc, const char* const* argv) {
        const std::vector<std::string> words = takeErrandsWords(argc, argv);
        try {
            app_.parse(argc, argv);
            for (const std::string flag : {"--watch", "--time", "--select"})
                if (app_.count(flag) > 0 && !app_.get_subcommands().empty())
                    throw CLI::ValidationError(flag + " is for the window, and goes with no subcommand");
        } catch (const CLI::ParseError& error) {
            return tl::unexpected(app_.exit(error) == 0 ? Success : WrongCall);
        }
        for (const Declared& each : declared_) {
            if (each.command->parsed()) {
                invocation_.work = each.work;
                invocation_.drawsText = each.subcommand.drawsText;
                if (each.errand)
                    invocation_.errand = [errand = each.errand, words] { return errand(words); };
            }
        }
        return invocation_;
    }

private:
    struct Declared {
        Subcommand subcommand;
        const CLI::App* command;
        Work work;
        Errand errand;
    };

    /// Leaves the parser only the first word after `--`, since it would split one such as `[a,b]`.
    std::vector<std::string> takeErrandsWords(int& argc, const char* const* argv) const {
        const auto isCalled = [&](const Declared& each) { return each.errand && each.subcommand.name == argv[1]; };
        const auto* const end = argv + argc;
        const auto* const mark = std::find(argv, end, std::string_view("--"));
        if (end - mark < 2 || std::ranges::none_of(declared_, isCalled))
            return {};
        argc = static_cast<int>(mark - argv) + 2;
        return {mark + 1, end};
    }

    void add(const Subcommand& subcommand) {
        CLI::App* command = app_.add_subcommand(subcommand.name, subcommand.summary);
        command->footer("Defaults stand in brackets. Examples:\n" + indented(subcommand.examples));
        if (subcommand.declareErrand)
            declared_.push_back({subcommand, command, {}, subcommand.declareErrand(*command)});
        else
            declared_.push_back({subcommand, command, subcommand.declare(*command, invocation_.common)});
    }

    CLI::App app_{"Orrery: a scene editor in which physics scrubs like keyframes.", "orrery"};
    std::vector<std::string> examples_{"orrery level.orrery", "orrery level.orrery --time 2.5 --select /Crate",
                                       "orrery query --help"};
    Invocation invocation_;
    std::vector<Declared> declared_;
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
