#include "engine/script/behaviours.h"
#include "tests/bench/timing.h"
#include "tests/support/scenes.h"

#include <cmath>
#include <ctime>

namespace orrery::bench {
namespace {

/// What stands on each square of a grid: a body, and perhaps a trigger below it.
struct Workload {
    std::string_view name;
    std::string_view body;
    std::string_view call; // Of its script, at each step.
    bool hasGate = false;
};

constexpr std::string_view dynamic = R"({"type": "dynamic"})";
constexpr auto workloads = std::to_array<Workload>({
    {"boxes", dynamic, ""},
    {"rays", dynamic, "Physics.Raycast(self.object:Position(), Vector3.down, -1, 2)"},
    {"sweeps", dynamic, "Physics.SphereCast(self.object:Position() + Vector3.up, 0.2, Vector3.down, 2, -1)"},
    {"overlaps", dynamic, "Physics.SphereTestAll(self.object:Position(), 1, -1)"},
    {"finds", dynamic, "GameObject.Find('/Box0')"},
    {"triggers", dynamic, "", true},
    {"characters", R"({"type": "character", "velocity": [1, 0, 0]})", ""},
});

Scene sceneOf(const Workload& workload, int count) {
    std::string nodes = R"({"id": 0, "position": [0, -0.5, 0], "shape": {"type": "box", "size": [2000, 1, 2000]},
                            "body": {"type": "static"}})";
    const auto side = static_cast<int>(std::ceil(std::sqrt(count)));
    for (int index = 0; index < count; ++index) {
        const auto add = [&](int id, std::string_view name, double height, std::string_view rest) {
            nodes += fmt::format(
                R"(, {{"id": {}, "name": "{}{}", "position": [{}, {}, {}], "shape": {{"type": "box"}}, {}}})", id, name,
                count - 1 - index, index % side * 3, height, index / side * 3, rest);
        };
        const std::string script =
            workload.call.empty()
                ? ""
                : fmt::format(R"(, "script": {{"source": "function Script.Update(self) {} end"}})", workload.call);
        add(2 * index + 1, "Box", workload.hasGate ? 3 : 0.6, fmt::format(R"("body": {}{})", workload.body, script));
        if (workload.hasGate)
            add(2 * index + 2, "Gate", 1, R"("body": {"type": "static"}, "collider": {"trigger": true})");
    }
    return test::sceneOf(nodes);
}

/// Of the processor, to simulate one second.
double secondsToSimulate(const Scene& scene) {
    std::vector<double> seconds(3);
    for (double& taken : seconds) {
        const std::clock_t start = std::clock();
        test::Played(scene, withLua({.threads = 0})).at(1);
        taken = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    }
    return median(seconds);
}

} // namespace
} // namespace orrery::bench

/// `growth_bench [WORKLOAD]`: how much longer 2,000 bodies take than 200.
int main(int argc, char** argv) try {
    using namespace orrery::bench;
    for (const Workload& workload : workloads) {
        if (argc > 1 && workload.name != argv[1])
            continue;
        const double few = secondsToSimulate(sceneOf(workload, 200));
        const double many = secondsToSimulate(sceneOf(workload, 2000));
        fmt::print("{:<12}{:8.3f} s{:8.3f} s{:7.1f} times\n", workload.name, few, many, many / few);
    }
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
