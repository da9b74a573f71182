#include "engine/io/opening/opening.h"
#include "engine/playback/queries/query.h"
#include "engine/playback/simulation.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/node_shape.h"
#include "engine/scene/scene_builder.h"
#include "engine/script/behaviours.h"
#include "engine/timeline/surfaces.h"
#include "tests/bench/bare_bullet.h"
#include "tests/bench/timing.h"
#include "tests/support/counting_backend.h"

#include <sys/resource.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <map>
#include <ranges>
#include <utility>

namespace orrery::bench {
namespace {

using Figures = std::map<std::string, double>;

template <class T>
T orThrow(Result<T> result) {
    if (!result)
        throw std::runtime_error(result.error().message);
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

/// From 0 to 1, never near the one before.
double scattered(int round) {
    return std::fmod(0.6180339887 * (round + 1), 1);
}

double durationOf(const Scene& scene) {
    return scene.settings().get(attr::duration);
}

double processorSeconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

NodeId firstDynamicBody(const Scene& scene) {
    std::vector<NodeId> bodies;
    scene.nodes().forEach([&](const Node& node) {
        if (node.isEver(BodyType::Dynamic))
            bodies.push_back(node.id);
    });
    if (bodies.empty())
        throw std::runtime_error("the scene has no dynamic body");
    return bodies.front();
}

Scene withFirstBody(const Scene& scene, const AttributeInfo& attribute, const Value& value) {
    SceneBuilder draft(scene);
    draft.edit(firstDynamicBody(scene)).set(attribute, value);
    return orThrow(draft.freeze());
}

/// A simulation whose steps are counted.
class Session {
public:
    explicit Session(unsigned threads = SimulationOptions().threads)
        : simulation_(withLua({threads, backend_.backends()})) {}

    /// From the edit until every world is recorded to the end.
    Figures show(const Scene& scene) {
        backend_.steps = 0;
        const double start = processorSeconds();
        const double seconds = secondsOf([&] {
            simulation_.load(simulation_.plan(scene, playback().timeline.get()));
            orThrow(simulation_.await(playback(), durationOf(scene)));
        });
        return {{"seconds", seconds}, {"cpu_seconds", processorSeconds() - start}, {"steps", backend_.steps}};
    }

    const Playback& playback() const { return *simulation_.playback(); }
    Moment at(double time) const { return Moment::of(simulation_.playback(), time); }

    double recordedBytes() const {
        std::size_t bytes = 0;
        for (const PlayedWorld& world : playback().worlds)
            bytes += world.run ? world.run->recording().bytes() : 0;
        return static_cast<double>(bytes);
    }

private:
    test::CountingBackend backend_;
    Simulation simulation_;
};

Figures simulate(const Scene& scene) {
    Session session;
    Figures figures = session.show(scene);
    const Moment end = session.at(durationOf(scene));
    for (const PlayedWorld& world : session.playback().worlds) {
        for (const std::size_t body : world.bodies) {
            ++figures["bodies"];
            figures["mean_height"] += end.tableau.placements[body].pose.position.y;
        }
    }
    figures["mean_height"] /= std::max(figures["bodies"], 1.0);
    figures["recorded_bytes"] = session.recordedBytes();
    return figures;
}

Figures bareBullet(const Scene& scene) {
    const Plan plan = planWorlds(scene, Backends::discover());
    Figures figures;
    const double start = processorSeconds();
    for (const WorldPlan& world : plan.worlds) {
        const std::int64_t steps = world.def->firstStepFrom(durationOf(scene));
        if (world.bodies.empty())
            continue;
        const BareRun run = runBareBullet(*world.def, steps);
        figures["seconds"] += run.seconds;
        figures["steps"] += static_cast<double>(steps);
        figures["mean_height"] = run.meanHeight;
    }
    figures["cpu_seconds"] = processorSeconds() - start;
    return figures;
}

/// Between steps, where a seek costs the most.
Figures seekAndRaycast(const Scene& scene) {
    Session session;
    session.show(scene);
    double hits = 0;
    const auto seek = [&](int round) { return session.at(scattered(round) * durationOf(scene)); };
    const double seconds = medianSeconds(1001, [&](int round) {
        hits += orThrow(runQuery(seek(round), {.origin = {0, 100, 0}}, noIndex, Explain::No)).hits.empty() ? 0 : 1;
    });
    const double explained =
        medianSeconds(1001, [&](int round) { orThrow(runQuery(seek(round), {.origin = {0, 100, 0}})); });
    return {{"seconds", seconds},
            {"explained_seconds", explained},
            {"seek_seconds", medianSeconds(1001, seek)},
            {"hits", hits}};
}

Figures massEdit(const Scene& scene) {
    Session session;
    session.show(scene);
    return session.show(withFirstBody(scene, attr::bodyMass, 2.0));
}

Figures latePush(const Scene& scene) {
    Node push("Push", NodeType::Push);
    push.set(attr::pushTime, 0.9 * durationOf(scene));
    push.set(attr::pushImpulse, Vec3(0, 5, 0));
    SceneBuilder draft(scene);
    draft.add(std::move(push), firstDynamicBody(scene));
    Session session;
    session.show(scene);
    return session.show(orThrow(draft.freeze()));
}

Figures colourAndUndo(const Scene& scene) {
    Session session;
    session.show(scene);
    const Scene coloured = withFirstBody(scene, attr::color, Vec3(1, 0, 0));
    Figures colour = session.show(coloured);
    const Scene heavier = withFirstBody(coloured, attr::bodyMass, 2.0);
    session.show(heavier);
    Figures undo = session.show(heavier.restored(coloured));
    return {{"colour_seconds", colour["seconds"]},
            {"colour_steps", colour["steps"]},
            {"undo_seconds", undo["seconds"]},
            {"undo_steps", undo["steps"]}};
}

Figures threads(const Scene& scene) {
    Figures one = Session(1).show(scene);
    Figures two = Session(2).show(scene);
    return {{"one_thread_seconds", one["seconds"]},
            {"two_threads_seconds", two["seconds"]},
            {"one_thread_cpu_seconds", one["cpu_seconds"]},
            {"two_threads_cpu_seconds", two["cpu_seconds"]},
            {"speedup", one["seconds"] / two["seconds"]}};
}

/// The scene's bodies drift upwards for ten minutes, awake and apart.
Figures longRecording(const Scene& scene) {
    constexpr double duration = 600;
    SceneBuilder draft(scene);
    draft.settings().set(attr::duration, duration);
    draft.settings().set(attr::gravity, Vec3(0));
    scene.nodes().forEach([&](const Node& node) {
        if (node.isEver(BodyType::Dynamic))
            draft.edit(node.id).set(attr::bodyVelocity, Vec3(0, 0.01, 0));
    });
    Session session;
    Figures figures = session.show(orThrow(draft.freeze()));
    std::vector<double> seeks(2001);
    for (int round = 0; double& seconds : seeks)
        seconds = secondsOf([&] { session.at(scattered(round++) * duration); });
    figures["seek_seconds"] = median(seeks);
    figures["longest_seek_seconds"] = std::ranges::max(seeks);
    figures["recorded_bytes"] = session.recordedBytes();
    return figures;
}

/// Rolling hills of a million triangles, 100 m wide.
MeshData hills() {
    constexpr unsigned side = 709;
    std::vector<Vec3f> vertices;
    std::vector<Triangle> triangles;
    for (unsigned row = 0; row < side; ++row) {
        for (unsigned column = 0; column < side; ++column) {
            const Vec2 place = 100.0 * (Vec2(column, row) / double(side - 1) - 0.5);
            vertices.emplace_back(place.x, 3 * std::sin(place.x / 2) * std::cos(place.y / 3), place.y);
            if (const unsigned here = row * side + column; row > 0 && column > 0)
                triangles.insert(triangles.end(),
                                 {{here, here - side, here - 1}, {here - 1, here - side, here - side - 1}});
        }
    }
    return {Points(std::move(vertices)), Triangles(std::move(triangles))};
}

/// In the scene, with those hills added.
Figures pick(const Scene& scene) {
    Node node("Hills");
    node.set(attr::shapeType, toValue(ShapeType::Mesh));
    setMesh(node, hills());
    const MeshPointer mesh = shapeOfNode(node).mesh;
    SceneBuilder draft(scene);
    draft.add(std::move(node));
    const Tableau tableau = Timeline::of(orThrow(draft.freeze()), nullptr)->at(std::nullopt);

    const double start = processorSeconds();
    Figures figures{{"index_seconds", secondsOf([&] { mesh->buildIndex(); })}};
    figures["index_cpu_seconds"] = processorSeconds() - start;
    figures["triangles"] = static_cast<double>(mesh->triangles.size());
    figures["seconds"] = medianSeconds(1001, [&](int round) {
        const Vec3 eye(-70, 12, 0);
        const Vec3 target(80 * scattered(round) - 40, 0, 80 * scattered(7 * round) - 40);
        figures["hits"] += surfacesAlong(tableau, {eye, target - eye}).empty() ? 0 : 1;
    });
    return figures;
}

int run(std::span<char*> arguments) {
    const std::map<std::string_view, Figures (*)(const Scene&)> cases{
        {"simulate", simulate},  {"bare-bullet", bareBullet},       {"seek-raycast", seekAndRaycast},
        {"mass-edit", massEdit}, {"late-push", latePush},           {"colour-and-undo", colourAndUndo},
        {"threads", threads},    {"long-recording", longRecording}, {"pick", pick}};
    if (arguments.size() != 3 || !cases.contains(arguments[1])) {
        fmt::print(stderr, "Usage: physics_bench CASE SCENE\nThe cases are {}.\n",
                   fmt::join(std::views::keys(cases), ", "));
        return 2;
    }
    Figures figures = cases.at(arguments[1])(orThrow(openScene(arguments[2])).scene);
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    figures["peak_memory_bytes"] = 1024.0 * static_cast<double>(usage.ru_maxrss);

    std::vector<std::string> members;
    for (const auto& [name, value] : figures)
        members.push_back(fmt::format("\"{}\": {:.10g}", name, value));
    fmt::print("{{{}}}\n", fmt::join(members, ", "));
    return 0;
}

} // namespace
} // namespace orrery::bench

/// `physics_bench CASE SCENE`: one JSON object of seconds and counts.
int main(int argc, char** argv) try {
    return orrery::bench::run({argv, static_cast<std::size_t>(argc)});
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
