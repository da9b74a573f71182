#include "tests/support/scenes.h"

#include "engine/io/overrides.h"
#include "engine/io/scene_format.h"
#include "engine/scene/hierarchy/paths.h"
#include "tests/support/checks.h"

namespace orrery::test {

std::string sceneText(std::string_view nodes, std::string_view sections) {
    return fmt::format(R"({{"orrery": 1, {}{} "nodes": [{}]}})", sections, sections.empty() ? "" : ",", nodes);
}

Scene sceneOf(std::string_view nodes, std::string_view sections) {
    return must(readScene(sceneText(nodes, sections))).scene;
}

std::string pileNodes(int boxes) {
    std::string nodes = floorNode;
    std::string children = "900";
    for (int index = 0; index < boxes; ++index) {
        nodes += fmt::format(R"(, {{"id": {}, "name": "Box{}", "position": [{}, {}, {}], "rotation": [{}, {}, 0],
                                    "shape": {{"type": "box"}}, "body": {{"type": "dynamic"}}}})",
                             1000 + index, index, 0.3 * (index % 4), 1 + 1.8 * index, 0.2 * (index % 3), 11 * index,
                             23 * index);
        children += fmt::format(", {}", 1000 + index);
    }
    return nodes + fmt::format(R"(, {{"id": 901, "name": "Pile", "children": [{}]}})", children);
}

Scene with(const Scene& scene, std::string_view assignment) {
    return must(applyOverride(scene, assignment));
}

Path pathIn(const Scene& scene, std::string_view text) {
    return must(parsePath(scene, text));
}

NodeId idIn(const Scene& scene, std::string_view text) {
    return pathIn(scene, text).back();
}

Played::Played(const Scene& scene, SimulationOptions options) : simulation_(std::move(options)) {
    load(scene);
}

void Played::load(const Scene& scene) {
    simulation_.load(simulation_.plan(scene));
}

std::size_t Played::occurrence(std::string_view path) const {
    return playback().occurrences().find(pathIn(playback().scene(), path));
}

std::string Played::pathOf(std::size_t occurrence) const {
    return formatPath(playback().scene(), playback().occurrences().pathOf(occurrence));
}

Moment Played::at(double time) {
    must(simulation_.await(playback(), time));
    return Moment::of(simulation_.playback(), time);
}

Vec3 Played::position(std::string_view path, double time) {
    return at(time).tableau.placements[occurrence(path)].pose.position;
}

Quat Played::rotation(std::string_view path, double time) {
    return at(time).tableau.placements[occurrence(path)].pose.rotation;
}

Vec3 Played::velocity(std::string_view path, double time) {
    return at(time).velocityOf(occurrence(path));
}

std::string Played::hash(std::string_view world, double time) {
    return at(time).hashOf(must(playback().findWorld(world))).hex();
}

} // namespace orrery::test
