#include "engine/scene/hierarchy/paths.h"

#include "engine/scene/hierarchy/path_step.h"

#include <unordered_map>

namespace orrery {
namespace {

std::string listChildren(const Scene& scene, const Path& path) {
    constexpr std::size_t longestList = 8;
    const auto children = scene.childrenAt(path);
    if (children.empty())
        return "it has no children";
    return fmt::format("it has {}{}",
                       fmt::join(pathSteps(scene, children.first(std::min(children.size(), longestList))), ", "),
                       children.size() > longestList ? ", ..." : "");
}

} // namespace

std::string stepFor(std::string_view name, std::size_t ordinal) {
    std::string step;
    for (const char letter : name) {
        if (letter == '/' || letter == '[' || letter == '=' || letter == '\\')
            step += '\\';
        step += letter;
    }
    return ordinal > 1 ? fmt::format("{}[{}]", step, ordinal) : step;
}

Result<PathStep> takeStep(std::string_view& text) {
    PathStep step;
    for (; !text.empty() && text.front() != '/' && text.front() != '['; text.remove_prefix(1)) {
        if (text.front() == '\\' && text.size() > 1)
            text.remove_prefix(1);
        step.name += text.front();
    }
    if (text.starts_with('[')) {
        const std::size_t close = text.find_first_not_of("0123456789", 1);
        const bool isNumber = close > 1 && close < 10 && text[close] == ']';
        if (!isNumber || (close + 1 < text.size() && text[close + 1] != '/'))
            return fail("write a sibling's number as \"{}[2]\", and a bracket in a name as \"\\[\"", step.name);
        step.ordinal = std::stoul(std::string(text.substr(1, close - 1)));
        text.remove_prefix(close + 1);
    }
    if (!text.empty())
        text.remove_prefix(1);
    return step;
}

std::string formatPath(const Scene& scene, const Path& path) {
    std::string text;
    for (std::size_t depth = 0; depth < path.size(); ++depth) {
        const std::string& name = scene.node(path[depth]).name;
        const auto siblings = scene.childrenAt(std::span(path).first(depth));
        const auto namesakes = std::count_if(siblings.begin(), std::ranges::find(siblings, path[depth]),
                                             [&](NodeId sibling) { return scene.node(sibling).name == name; });
        text += '/' + stepFor(name, static_cast<std::size_t>(namesakes) + 1);
    }
    return text.empty() ? "/" : text;
}

Result<Path> parsePath(const Scene& scene, std::string_view text) {
    if (!text.starts_with('/'))
        return fail("the path \"{}\" must start with /", text);
    Path path;
    for (std::string_view rest = text.substr(1); !rest.empty();) {
        const auto step = takeStep(rest);
        if (!step)
            return fail("bad path \"{}\": {}", text, step.error().message);
        const auto children = scene.childrenAt(path);
        std::size_t seen = 0;
        const auto child = std::ranges::find_if(
            children, [&](NodeId id) { return scene.node(id).name == step->name && ++seen == step->ordinal; });
        if (child == children.end())
            return fail("there is no \"{}\" under {}; {}", stepFor(step->name, step->ordinal), formatPath(scene, path),
                        listChildren(scene, path));
        path.push_back(*child);
    }
    return path;
}

std::vector<std::string> pathSteps(const Scene& scene, std::span<const NodeId> siblings) {
    std::unordered_map<std::string_view, std::size_t> seen;
    std::vector<std::string> steps;
    for (const NodeId sibling : siblings) {
        const std::string& name = scene.node(sibling).name;
        steps.push_back(stepFor(name, ++seen[name]));
    }
    return steps;
}

WorldId worldAt(const Scene& scene, Path path) {
    bool isFlat = false;
    for (const NodeId id : path)
        isFlat = scene.node(id).isFlat(isFlat);
    const NodeType rootType = isFlat ? NodeType::PhysicsRoot2D : NodeType::PhysicsRoot;
    while (!path.empty() && scene.node(path.back()).type != rootType)
        path.pop_back();
    return {std::move(path), isFlat};
}

std::string worldName(const Scene& scene, const WorldId& world) {
    if (world.root.empty())
        return world.isFlat ? "default2d" : "default";
    return formatPath(scene, world.root);
}

} // namespace orrery
