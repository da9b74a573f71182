// An engine of sorts, which records itself with the C header into out.mcap. Its argument names a scene.
#include <orrery/record.h>
#include <sys/resource.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <map>
#include <string>
#include <thread>
#include <vector>

namespace {

void place(OrreryWorld* world, OrreryKey body, double x, double y) {
    const OrreryState state{body, {{x, y, 0}}};
    orrerySetStates(world, &state, 1);
}

void add(OrreryWorld* world, OrreryKey key, const char* name, const OrreryShape& shape, double x, double y) {
    const OrreryBody body = orreryDefaultBody(name, shape, 1);
    orrerySetBody(world, key, &body);
    place(world, key, x, y);
}

/// A ball that rises by a metre at each step of a second.
OrreryWorld* rise(OrreryCapture* capture, int steps, const char* name = "Ball") {
    OrreryWorld* world = orreryAddWorld(capture, nullptr);
    add(world, orreryKey(0), name, orrerySphere(0.5), 0, 0);
    orreryStep(world, 0);
    for (int step = 1; step <= steps; ++step) {
        place(world, orreryKey(0), 0, step);
        orreryStep(world, 1);
    }
    return world;
}

void useEverything(OrreryCapture* capture) {
    OrreryWorld* world = rise(capture, 1);
    add(world, orreryKey(1), "Crate", orreryBox(1, 1, 1), 3, 0);
    OrreryJoint joint = orreryDefaultJoint(OrreryHingeJoint, orreryKey(1), nullptr);
    joint.name = "Door";
    joint.inParent.position.x = 3;
    orreryAxis(&joint, OrreryAboutZ)->least = 0;
    orreryAxis(&joint, OrreryAboutZ)->most = 1;
    orrerySetJoint(world, &joint, &joint);
    const OrreryContact contact{orreryKey(0), orreryKey(1), {1, 2, 0}, {0, 1, 0}, -0.25, 6};
    orreryAddContacts(world, &contact, 1);
    OrreryReading reading = orreryDefaultReading(&joint);
    reading.effort = 12;
    orreryAddReadings(world, &reading, 1);
    orreryStep(world, 1);

    OrreryQuery ray = orreryRay("ground", {3, 2, 0}, {3, 0, 0});
    const OrreryHit hit{orreryKey(1), {3, 0.5, 0}, {0, 1, 0}, 0.75};
    ray.asker = orreryKey(0);
    ray.hits = &hit;
    ray.hitCount = 1;
    orreryAddQuery(world, &ray);
    orreryValue(world, "health", 80);
    const std::array<OrreryVec, 2> line{{{0, 0, 0}, {1, 1, 1}}};
    const OrreryDrawing drawing{line.data(), line.size(), false, {255, 0, 0, 255}, 1, "path"};
    orreryDraw(world, &drawing);
    orreryLog(world, orreryKey(0), "100% sure");
    place(world, orreryKey(9), 0, 0);
    place(world, orreryKey(9), 0, 0);

    const std::array<float, 3> point{};
    const std::array<std::uint32_t, 3> triangle{0, 1, 2};
    add(world, orreryKey(2), "Torn", orreryMesh(point.data(), 1, triangle.data(), 1), 9, 0);
    place(world, orreryKey(1), 4, 0);
    orreryRemoveBody(world, orreryKey(1));
    orreryStep(world, 1);
    orreryChangeWorld(world, nullptr);
    orreryRemoveJoint(world, &joint);
    orreryFlush(capture);
    orreryEndWorld(world);
}

void everything() {
    useEverything(nullptr);
    std::printf("%d %d\n", orreryOpen("nowhere/out.mcap") == nullptr && errno == ENOENT, orrerySave(nullptr, "x"));
    orreryClose(nullptr);
    OrreryCapture* capture = orreryOpen("out.mcap");
    useEverything(capture);
    orreryClose(capture);
}

/// A hundred bodies with equal shapes of 12 kB, which rest for a hundred steps.
void repetition() {
    OrreryCapture* capture = orreryOpen("out.mcap");
    OrreryWorld* world = orreryAddWorld(capture, nullptr);
    for (int step = 0; step < 100; ++step) {
        for (std::uintptr_t body = 0; body < 100; ++body) {
            const std::vector<float> heights(3000, 1);
            add(world, orreryKey(body), "Tile", orreryHeightField(heights.data(), 50, 60, 1, 1, OrreryAcross), 0, 0);
        }
        orreryStep(world, step > 0);
    }
    orreryClose(capture);
}

void threads() {
    OrreryCapture* capture = orreryOpen("out.mcap");
    OrreryWorld* shared = rise(capture, 0, "Shared");
    {
        std::vector<std::jthread> workers;
        for (const char* name : {"A", "B", "C", "D"})
            workers.emplace_back([=] {
                for (int line = 0; line < 200; ++line)
                    orreryLog(shared, nullptr, name);
                orreryEndWorld(rise(capture, 300, name));
            });
    }
    orreryStep(shared, 1);
    orreryClose(capture);
}

void crash() {
    orreryLog(rise(orreryOpen("out.mcap"), 3), nullptr, "last words");
    std::raise(SIGKILL);
}

void finishAfterMishap(OrreryCapture* capture) {
    rise(capture, 100);
    std::printf("%s\n", std::strerror(orreryError(capture)));
    orreryClose(capture);
}

void sizeLimit() {
    const rlimit limit{5000, 5000};
    setrlimit(RLIMIT_FSIZE, &limit);
    finishAfterMishap(orreryOpen("out.mcap"));
}

void closedPipe() {
    std::signal(SIGPIPE, SIG_DFL);
    mkfifo("pipe", 0600);
    const int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    OrreryCapture* capture = orreryOpen("pipe");
    close(reader);
    finishAfterMishap(capture);
}

long peakKilobytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

/// At each step a body comes with a shape of its own, and one goes. The ball moves only at first.
void churn() {
    OrreryCapture* capture = orreryKeepLast(5);
    OrreryWorld* world = rise(capture, 7);
    long early = 0;
    for (std::uintptr_t step = 1; step <= 20'000; ++step) {
        const std::vector<float> heights(100, static_cast<float>(step));
        const OrreryPart part{orreryHeightField(heights.data(), 10, 10, 1, 1, OrreryAcross)};
        OrreryBody body = orreryDefaultBody("Passing", orreryCompound(&part, 1), 0);
        const OrreryKey elder = orreryKey(step - 1);
        body.ignores = &elder;
        body.ignoreCount = 1;
        orrerySetBody(world, orreryKey(step), &body);
        place(world, orreryKey(step), 20, 0);
        if (step > 2)
            orreryRemoveBody(world, orreryKey(step - 2));
        orreryStep(world, 1);
        if (step == 2000)
            early = peakKilobytes();
    }
    std::printf("%ld\n", peakKilobytes() - early);
    if (!orrerySave(capture, "out.mcap"))
        std::perror("out.mcap");
    orreryClose(capture);
}

} // namespace

int main(int /*count*/, char** arguments) {
    const std::map<std::string, void (*)()> scenes{
        {"everything", everything}, {"repetition", repetition}, {"threads", threads}, {"crash", crash},
        {"limit", sizeLimit},       {"pipe", closedPipe},       {"churn", churn}};
    scenes.at(arguments[1])();
}
