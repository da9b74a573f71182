#include "app/cli/flags.h"
#include "app/cli/staging.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "engine/io/json/json.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/hierarchy/hierarchy.h"
#include "engine/scene/hierarchy/paths.h"

#include <ranges>
#include <unordered_map>

namespace orrery::cli {
namespace {

struct TreeOptions {
    bool components = false;
};

void addFlags(CLI::App& command, CommonOptions& common, TreeOptions& options) {
    addFileAndCommonFlags(command, common);
    command.add_flag("--components", options.components, "List components too");
}

struct Row {
    NodeId node;
    std::string path;
    std::size_t depth = 0;
    bool isFirst = false; // Among its listed siblings.
};

/// Visits rows depth first without recursion, since a hierarchy can be very deep.
template <class Visit>
void walk(const Scene& scene, const std::vector<Path>& tops, hierarchy::Components components, const Visit& visit) {
    std::unordered_map<NodeId, std::string> rootSteps;
    for (std::size_t i = 0; std::string & step : pathSteps(scene, scene.roots()))
        rootSteps.emplace(scene.roots()[i++], std::move(step));

    std::vector<Row> pending;
    for (const Path& top : tops | std::views::reverse)
        pending.push_back(
            {top.back(), top.size() == 1 ? '/' + rootSteps[top[0]] : formatPath(scene, top), 0, &top == tops.data()});
    while (!pending.empty()) {
        const Row row = std::move(pending.back());
        pending.pop_back();
        visit(row);
        const auto& all = scene.node(row.node).children;
        const auto steps = pathSteps(scene, all);
        auto listed = hierarchy::children(scene, row.node, components);
        for (std::size_t i = all.size(); i-- > 0 && !listed.empty();) {
            if (all[i] == listed.back()) {
                listed.pop_back();
                pending.push_back({all[i], row.path + '/' + steps[i], row.depth + 1, listed.empty()});
            }
        }
    }
}

void printTreeAsJson(const Scene& scene, const std::vector<Path>& tops, hierarchy::Components components) {
    std::size_t open = 0;
    const auto closeDownTo = [&](std::size_t depth) {
        for (; open > depth; --open)
            print("]}}");
    };
    walk(scene, tops, components, [&](const Row& row) {
        closeDownTo(row.depth);
        const Node& node = scene.node(row.node);
        print(R"({}{{"name": {}, "path": {}, "node": {}, "type": "{}", "shared": {}, "children": [)",
              row.isFirst ? "" : ", ", compactText(node.name), compactText(row.path), numberOf(node.id),
              nameOf(node.type), scene.isShared(node.id));
        ++open;
    });
    closeDownTo(0);
}

std::string remarksOn(const Scene& scene, const Node& node) {
    std::vector<std::string> remarks;
    if (node.isPhysicsRoot())
        remarks.emplace_back("physics root");
    else if (node.type != NodeType::Mob)
        remarks.emplace_back(nameOf(node.type));
    for (const AttributeInfo* choice : std::array<const AttributeInfo*, 2>{&attr::shapeType, &attr::bodyType})
        if (node.attributes.isSet(*choice))
            remarks.push_back(choice->format(node.attributes.value(*choice)));
    if (!node.tracks.empty())
        remarks.emplace_back("keyed");
    if (scene.isShared(node.id))
        remarks.push_back(fmt::format("shared by {}", scene.parentsOf(node.id).size()));
    return remarks.empty() ? "" : fmt::format("  ({})", fmt::join(remarks, ", "));
}

void printTree(const Scene& scene, const std::vector<Path>& tops, hierarchy::Components components) {
    walk(scene, tops, components, [&](const Row& row) {
        const Node& node = scene.node(row.node);
        printLine("{:{}}{}{}", "", 2 * row.depth + 2, row.depth == 0 ? row.path : node.name, remarksOn(scene, node));
    });
}

Status run(Stage& stage, const CommonOptions& common, const TreeOptions& options) {
    const auto lock = stage.lock();
    const hierarchy::Components components{options.components};
    const auto [roots, cameras, lights] = hierarchy::sections(lock.playback()->occurrences(), components);
    for (const auto& [key, title, tops] :
         {std::tuple("roots", "Scene", &roots), {"cameras", "Cameras", &cameras}, {"lights", "Lights", &lights}}) {
        if (common.json) {
            print("{}\"{}\": [", tops == &roots ? "{" : ", ", key);
            printTreeAsJson(lock.scene(), *tops, components);
            tops == &lights ? printLine("]}}") : print("]");
        } else if (tops == &roots || !tops->empty()) {
            printLine("{}", title);
            printTree(lock.scene(), *tops, components);
        }
    }
    return {};
}

} // namespace

Subcommand treeSubcommand() {
    return {.name = "tree",
            .summary = "List the hierarchy",
            .examples = {"orrery tree robot.glb"},
            .declare = declaration<TreeOptions>(addFlags, run)};
}

} // namespace orrery::cli
