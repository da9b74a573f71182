#pragma once

#include "engine/playback/moment.h"
#include "engine/playback/simulation.h"
#include "engine/scene/scene.h"

#include <string>
#include <string_view>

/// Tests write scenes in the notation of the file, and name nodes by their paths.
namespace orrery::test {

/// The text of a scene file. `nodes` are the entries of its list, and `sections` any further members, such as
/// `"settings": {...}`.
std::string sceneText(std::string_view nodes, std::string_view sections = {});
Scene sceneOf(std::string_view nodes, std::string_view sections = {});

/// `/Floor` (id 900), a static slab 100 m wide whose top is at height 0.
inline const std::string floorNode = R"({"id": 900, "name": "Floor", "position": [0, -0.5, 0],
    "shape": {"type": "box", "size": [100, 1, 100]}, "body": {"type": "static"}})";

/// One ball of radius 0.5, 10 m above one floor, both shared by `/Earth` at the origin and `/Moon` at x = 200.
inline const std::string twoWorldNodes = floorNode + R"(,
    {"id": 1, "name": "Earth", "type": "physics_root", "children": [900, 3]},
    {"id": 2, "name": "Moon", "type": "physics_root", "position": [200, 0, 0], "gravity": [0, -1.62, 0],
     "children": [900, 3]},
    {"id": 3, "name": "Ball", "position": [0, 10, 0], "shape": {"type": "sphere"}, "body": {"type": "dynamic"}})";

/// `/Pile`, a group of dynamic boxes that tumble onto the floor, so that any difference between two runs grows.
std::string pileNodes(int boxes);

/// After `PATH:ATTRIBUTE=VALUE`.
Scene with(const Scene& scene, std::string_view assignment);

Path pathIn(const Scene& scene, std::string_view text);
NodeId idIn(const Scene& scene, std::string_view text);

/// A scene and its physics, stepped on the caller's thread unless the options say otherwise.
class Played {
public:
    explicit Played(const Scene& scene, SimulationOptions options = {.threads = 0});

    void load(const Scene& scene);
    Simulation& simulation() { return simulation_; }
    const Playback& playback() const { return *simulation_.playback(); }
    std::size_t occurrence(std::string_view path) const;
    std::string pathOf(std::size_t occurrence) const;

    /// Simulates as far as it takes.
    Moment at(double time);
    /// In scene space.
    Vec3 position(std::string_view path, double time);
    Quat rotation(std::string_view path, double time);
    Vec3 velocity(std::string_view path, double time);
    std::string hash(std::string_view world, double time);

private:
    Simulation simulation_;
};

} // namespace orrery::test
