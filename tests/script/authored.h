#pragma once

#include "engine/script/authoring/session.h"
#include "tests/support/scenes.h"

namespace orrery::test {

/// A session that keeps the scene from one run to the next, as the console does.
class Authored {
public:
    explicit Authored(std::optional<Scene> start = std::nullopt) : scene(std::move(start)) {}

    /// What it prints joined by " | ", and then any failure.
    std::string run(std::string source, bool isInteractive = false) {
        lines_.clear();
        const auto outcome = session.run({.source = std::move(source),
                                          .scene = scene,
                                          .folder = folder,
                                          .sources = sources,
                                          .selection = selection,
                                          .isInteractive = isInteractive});
        scene = outcome.scene;
        selection = outcome.selection;
        if (outcome.failure)
            lines_.push_back(outcome.failure->describe());
        std::string text = fmt::to_string(fmt::join(lines_, " | "));
        std::ranges::replace(text, '\t', ' ');
        return text;
    }

    const Node& node(std::string_view path) const { return scene->node(idIn(*scene, path)); }

    std::optional<Scene> scene;
    std::vector<Path> selection;
    std::string folder;
    QStringList sources;
    ScriptSession session{{.print = [this](const std::string& line) { lines_.push_back(line); }}, {.threads = 0}};

private:
    std::vector<std::string> lines_;
};

} // namespace orrery::test
