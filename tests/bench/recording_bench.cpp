// recording_bench pile [--no-contacts] OUT   The recording's share of the processor's time, on the pile of 1,000.
// recording_bench long OUT [SECONDS]         Writes made-up motion of 1,000 bodies with contacts; ten minutes of it.
#include "recorders/bullet/record_bullet.h"

#include <cstdio>
#include <ctime>
#include <deque>
#include <random>

namespace {

constexpr int bodyCount = 1000;
constexpr int side = 10;

/// The kernel's share included.
double processorSeconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

/// As in workload.py.
btVector3 placeInPile(int index) {
    const int level = index / (side * side), row = index / side % side, column = index % side;
    const auto start = btScalar(level % 2 * 0.35 - side / 2.0);
    return btVector3(start + btScalar(column), btScalar(level), start + btScalar(row)) * 1.6F + btVector3(0, 1, 0);
}

/// Steps and their recording take turns, so that a busy machine slows both alike.
void timePile(OrreryCapture* capture, bool recordsContacts) {
    btBoxShape floor({35, 0.5, 35});
    btBoxShape cube({0.5, 0.5, 0.5});
    std::deque<btRigidBody> bodies;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world(&dispatcher, &broadphase, &solver, &configuration);
    bodies.emplace_back(0, nullptr, &floor).translate({0, -0.5, 0});
    btVector3 inertia;
    cube.calculateLocalInertia(1, inertia);
    std::mt19937 random(1);
    const auto jitter = [&](btScalar reach) { return std::uniform_real_distribution(-reach, reach)(random); };
    for (int index = 0; index < bodyCount; ++index)
        bodies.emplace_back(1, nullptr, &cube, inertia)
            .setCenterOfMassTransform(btTransform(btQuaternion{jitter(0.17F), jitter(0.17F), jitter(0.17F)},
                                                  placeInPile(index) + btVector3{jitter(0.1F), 0, jitter(0.1F)}));
    for (btRigidBody& body : bodies)
        world.addRigidBody(&body);

    constexpr int steps = 600;
    constexpr btScalar length = btScalar(1) / 120;
    orrery::BulletRecorder recorder(capture, world, {.recordsContacts = recordsContacts});
    double stepping = 0;
    const double start = processorSeconds();
    for (int step = 0; step < steps; ++step) {
        recorder.beforeStep(length);
        const double before = processorSeconds();
        world.stepSimulation(length, 0);
        stepping += processorSeconds() - before;
        recorder.afterStep(length);
    }
    const double recording = processorSeconds() - start - stepping;
    std::printf("a step takes %.2f ms, and recording it %.3f ms: %.1f%%\n", stepping / steps * 1e3,
                recording / steps * 1e3, recording / stepping * 100);
}

/// Columns of boxes that sway, each touching the one below at two points.
void writeLong(OrreryCapture* capture, int seconds) {
    constexpr int rate = 60;
    OrreryWorld* world = orreryAddWorld(capture, nullptr);
    const OrreryBody floor = orreryDefaultBody("Floor", orreryBox(70, 1, 70), 0);
    const OrreryBody box = orreryDefaultBody(nullptr, orreryBox(1, 1, 1), 1);
    orrerySetBody(world, &floor, &floor);
    std::vector<OrreryState> states(bodyCount);
    std::vector<OrreryContact> contacts;
    for (OrreryState& state : states)
        orrerySetBody(world, state.body = &state, &box);
    const OrreryState ground{&floor, {{0, -0.5, 0}}};
    orrerySetStates(world, &ground, 1);
    for (int step = 0; step <= seconds * rate; ++step) {
        const double time = static_cast<double>(step) / rate, sway = std::sin(time) / 20, speed = std::cos(time) / 20;
        contacts.clear();
        for (std::size_t index = 0; index < states.size(); ++index) {
            const std::size_t level = index / (side * side), row = index / side % side;
            const auto height = static_cast<double>(level);
            const OrreryVec place{2.0 * static_cast<double>(index % side) + sway * (height + 1), height + 0.5,
                                  2.0 * static_cast<double>(row)};
            states[index].pose = {place, {0, sway, 0, std::sqrt(1 - sway * sway)}};
            states[index].velocity.x = speed * (height + 1);
            const OrreryKey below = level == 0 ? OrreryKey(&floor) : &states[index - side * side];
            for (const double z : {-0.4, 0.4})
                contacts.push_back({&states[index], below, {place.x, height, place.z + z}, {0, 1, 0}, 0, 0.08});
        }
        orrerySetStates(world, states.data(), states.size());
        orreryAddContacts(world, contacts.data(), contacts.size());
        orreryStep(world, step == 0 ? 0 : 1.0 / rate);
    }
}

} // namespace

int main(int count, char** arguments) {
    const std::vector<std::string> words(arguments + 1, arguments + count);
    if (words.size() < 2 || (words[0] != "pile" && words[0] != "long")) {
        std::fputs("Usage: recording_bench pile [--no-contacts] OUT | long OUT [SECONDS]\n", stderr);
        return 2;
    }
    const bool isPile = words[0] == "pile";
    OrreryCapture* capture = orreryOpen((isPile ? words.back() : words[1]).c_str());
    if (capture && isPile)
        timePile(capture, words[1] != "--no-contacts");
    else if (capture)
        writeLong(capture, words.size() > 2 ? std::stoi(words[2]) : 600);
    const int error = capture ? orreryError(capture) : errno;
    orreryClose(capture);
    if (error != 0)
        std::fprintf(stderr, "recording_bench: %s\n", std::strerror(error));
    return error != 0;
}
