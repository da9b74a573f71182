#pragma once

#include "engine/playback/simulation.h"
#include "engine/script/vm.h"

#include <QStringList>

namespace orrery {

namespace lua {
class SceneHost;
}
struct Rehearsal;

/// Lua that authors a scene, for `orrery run` and the console. It is trusted, so it has files and no budget.
/// Its globals last from one run to the next. One thread at a time; it simulates on a stage of its own.
class ScriptSession {
public:
    /// Each is called on the thread that runs the script, and may be left empty.
    struct Hooks {
        std::function<void(const std::string& line)> print;
        /// The scene so far, a few times a second while the script changes it.
        std::function<void(const Scene&)> publish;
        std::function<bool()> isCancelled;
        /// Without it, a warning is printed.
        std::function<void(const std::string& warning)> warn;
    };

    struct Request {
        std::string source;
        std::string chunk = "script"; // What errors call it.
        std::optional<Scene> scene;
        std::string folder;  // That relative file names start from; the working directory if empty.
        QStringList allowed; // Places that any scene or model may read from.
        QStringList sources; // Further places that the scene's models may be imported again from.
        std::vector<Path> selection;
        std::vector<std::string> arguments; // For `...` and `arg`.
        bool isInteractive = false;         // An expression prints its values.
    };

    /// After a failure, the scene and the selection are those of the request.
    struct Outcome {
        Scene scene;
        std::vector<Path> selection;
        std::optional<lua::Failure> failure;
        QStringList inputs; // The scenes and models that it read, and the files that those named.
    };

    explicit ScriptSession(Hooks hooks, SimulationOptions options = {});
    ~ScriptSession();

    Outcome run(const Request& request);
    /// The names that could finish the last word of a line, such as `Raycast` for `x = Physics.Ra`. It runs no Lua.
    std::vector<std::string> completions(std::string_view line);
    const std::vector<lua::Entry>& entries() const { return vm_->entries(); }

private:
    friend Result<Rehearsal> rehearse(const Request& request, SimulationOptions options,
                                      std::function<bool()> isCancelled);

    static void compile(lua::Call& call, const Request& request);
    void execute(lua::Call& call, const Request& request) const;

    Hooks hooks_;
    std::unique_ptr<lua::SceneHost> host_;
    std::unique_ptr<lua::Vm> vm_;
};

} // namespace orrery
