#include "engine/authoring/create.h"
#include "engine/authoring/physics/terrain.h"
#include "engine/geometry/voxels/voxels.h"
#include "engine/playback/queries/query.h"
#include "engine/playback/simulation.h"
#include "engine/scene/attributes/terrain.h"
#include "engine/scene/scene_builder.h"

#include <ctime>
#include <random>

namespace orrery {
namespace {

constexpr int side = 256;
constexpr int height = 64;

/// Prints the median and the longest of the processor times that `work` takes.
void measure(std::string_view name, int runs, const std::function<void()>& work) {
    std::vector<double> milliseconds;
    for (int run = 0; run < runs; ++run) {
        const std::clock_t start = std::clock();
        work();
        milliseconds.push_back(1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    std::ranges::sort(milliseconds);
    fmt::print("{}: median {:.3f} ms, longest {:.3f} ms, in {} runs\n", name, milliseconds[milliseconds.size() / 2],
               milliseconds.back(), runs);
}

/// One terrain, edited as the window does it but on one thread.
class Bench {
public:
    void generate() {
        Node terrain("Terrain", NodeType::Terrain);
        terrain.set(attr::terrainHills, Vec3(side, height, side));
        terrain.set(attr::terrainSeed, ++seed_);
        const Edited added = addNode(Scene(), terrain, {}).value();
        path_ = added.selection.front();
        show(added.scene);
    }

    /// On the surface, within `spread` voxels of the middle.
    void dab(int count, double spread) {
        std::vector<Dab> dabs;
        while (std::ssize(dabs) < count)
            if (const auto face = firstFace(voxels(), sightLine(spread)))
                dabs.push_back({face->solid, 4, random_() % 2 == 0});
        show(sculpt(playback().scene(), path_, dabs).value());
    }

    void rename() {
        SceneBuilder draft(playback().scene());
        draft.edit(path_.back()).name += '+';
        show(draft.freeze().value());
    }

    Moment start() {
        if (const Status cooked = simulation_.await(playback(), 0); !cooked)
            throw std::runtime_error(cooked.error().message);
        return Moment::of(simulation_.playback(), 0);
    }

    void castRay(const Moment& moment) {
        const Line line = sightLine(side / 2.0 - 1);
        if (runQuery(moment, {.origin = line.origin, .direction = line.direction}).value().hits.empty())
            throw std::logic_error("a ray missed the terrain");
    }

    const Voxels& voxels() const { return *playback().timeline->voxelsOf(0); }

private:
    const Playback& playback() const { return *simulation_.playback(); }
    void show(const Scene& scene) { simulation_.load(simulation_.plan(scene)); }

    /// From above one side, to a random place on the lowest layer.
    Line sightLine(double spread) {
        std::uniform_real_distribution across(-spread, spread);
        const Vec3 eye(0, 3 * height, side);
        return {eye, Vec3{across(random_), 0.5, across(random_)} - eye};
    }

    Simulation simulation_{{.threads = 0}};
    std::mt19937 random_{1};
    std::int64_t seed_ = 0;
    Path path_;
};

void measureAll() {
    constexpr double everywhere = side / 2.0 - 8;
    Bench bench;
    measure("generate", 9, [&] { bench.generate(); });
    std::size_t triangles = 0;
    for (const MeshPointer& mesh : bench.voxels().meshes())
        triangles += mesh->triangles.size();
    fmt::print("{} triangles in {} chunks\n", triangles, bench.voxels().meshes().size());

    const Moment moment = bench.start();
    measure("ray", 2000, [&] { bench.castRay(moment); });
    measure("dab", 50, [&] { bench.dab(1, everywhere); });
    bench.dab(2000, everywhere);
    measure("dab after 2,000 all over", 50, [&] { bench.dab(1, everywhere); });
    measure("rename after 2,000", 50, [&] { bench.rename(); });
    bench.generate();
    bench.dab(2000, 16);
    measure("dab after 2,000 in one place", 50, [&] { bench.dab(1, 16); });
}

} // namespace
} // namespace orrery

/// What the window waits for while 256 x 64 x 256 voxels of hills are made, sculpted and probed.
int main() try {
    orrery::measureAll();
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
