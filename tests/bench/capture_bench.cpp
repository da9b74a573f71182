#include "engine/capture/growth.h"
#include "engine/footage/footage_reader.h"
#include "engine/io/opening/opening.h"
#include "engine/playback/queries/query.h"
#include "engine/playback/simulation.h"
#include "tests/bench/timing.h"

#include <sys/resource.h>

#include <fstream>
#include <random>

/// `capture_bench FILE.mcap` times opening a capture and seeking in it, beside a plain read of the same file.
namespace orrery {
namespace {

double millisecondsOf(const std::function<void()>& work) {
    return 1000 * bench::secondsOf(work);
}

Status measure(const char* path) {
    const double plainRead = millisecondsOf([&] {
        std::vector<char> buffer(1 << 20);
        for (std::ifstream file(path, std::ios::binary); file.read(buffer.data(), std::ssize(buffer));) {
        }
    });

    Simulation simulation({.threads = 0});
    const auto show = [&](const Scene& scene) {
        simulation.load(simulation.plan(scene));
        return simulation.await(*simulation.playback(), 0).map([&] { Moment::of(simulation.playback(), 0); });
    };
    Result<LoadedScene> start = LoadedScene();
    const double firstFrame = millisecondsOf([&] {
        start = openScene(path, {.followsCaptures = true});
        std::ignore = start.and_then([&](const LoadedScene& loaded) { return show(loaded.scene); });
    });
    ORRERY_TRY(start);

    const auto reader = start->scene.node(start->scene.roots().front()).footage->reader;
    const double indexing = millisecondsOf([&] { reader->advance(std::numeric_limits<std::uint64_t>::max()); });
    const auto footage = reader->footage();
    ORRERY_TRY(withFootage(start->scene, start->scene.roots().front(), footage, start->warnings).and_then(show));

    std::mt19937 random(1);
    std::vector<double> seeks(500);
    for (double& seek : seeks) {
        const double time = std::uniform_real_distribution(0.0, footage->length())(random);
        seek = millisecondsOf(
            [&] { std::ignore = runQuery(Moment::of(simulation.playback(), time), {.origin = {0, 100, 0}}, noIndex); });
    }
    std::ranges::sort(seeks);
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("{:.0f} s in {:.2f} GB\nfirst frame {:.0f} ms\nindex {:.0f} ms, {:.2f} of a plain read\n"
               "seek and raycast {:.2f} ms, at most {:.2f} ms\npeak memory {} MB\n",
               footage->length(), static_cast<double>(footage->fileSize) / 1e9, firstFrame, indexing,
               indexing / plainRead, seeks[seeks.size() / 2], seeks.back(), usage.ru_maxrss / 1000);
    return {};
}

} // namespace
} // namespace orrery

int main(int count, char** arguments) {
    const orrery::Status status =
        count == 2 ? orrery::measure(arguments[1]) : orrery::fail("usage: capture_bench FILE.mcap");
    if (!status)
        fmt::print(stderr, "{}\n", status.error().message);
    return status ? 0 : 1;
}
