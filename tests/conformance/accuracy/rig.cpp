#include "tests/conformance/accuracy/rig.h"

#include "engine/io/scene_format.h"
#include "tests/support/scenes.h"

#include <fmt/ranges.h>

#include <cmath>
#include <stdexcept>

namespace orrery::test::accuracy {
namespace {

std::string listOf(const Vec3& vector) {
    return fmt::format("[{}, {}, {}]", vector.x, vector.y, vector.z);
}

Scene readExactly(const std::string& text) {
    const auto loaded = readScene(text);
    if (!loaded || !loaded->warnings.empty())
        throw std::runtime_error(loaded ? loaded->warnings.front() : loaded.error().message);
    return loaded->scene;
}

} // namespace

std::string box(double width, double height, double depth) {
    return fmt::format(R"("type": "box", "size": {})", listOf({width, height, depth}));
}

std::string ball(double radius) {
    return fmt::format(R"("type": "sphere", "radius": {})", radius);
}

std::string upright(std::string_view type, double radius, double height) {
    return fmt::format(R"("type": "{}", "radius": {}, "height": {})", type, radius, height);
}

std::string strip(int squares, double side) {
    constexpr int across = 5;
    std::vector<std::string> vertices;
    std::vector<std::string> triangles;
    for (int here = 0; here < (squares + 1) * across; ++here) {
        const int row = here / across;
        vertices.push_back(listOf(side * Vec3(row, 0, here % across - 2)));
        if (row > 0 && here % across > 0)
            triangles.push_back(
                fmt::format("[{0}, {1}, {2}], [{2}, {1}, {3}]", here, here - 1, here - across, here - across - 1));
    }
    return fmt::format(R"("type": "mesh", "vertices": [{}], "triangles": [{}])", fmt::join(vertices, ", "),
                       fmt::join(triangles, ", "));
}

Vec3 heading(double degrees) {
    return rotationAbout({0, 0, 1}, degrees) * Vec3(1, 0, 0);
}

double tiltOf(const BodyState& state) {
    const Vec3 axis = state.pose.rotation * Vec3(1, 0, 0);
    return glm::degrees(std::atan2(axis.y, axis.x));
}

struct Rig::Playing {
    explicit Playing(const Scene& scene) : played(scene) {}

    Played played;
    Moment latest;
};

Rig::Rig(std::string backend, bool isFlat) : backend_(std::move(backend)), isFlat_(isFlat) {}

Rig::~Rig() = default;

Rig::Id Rig::addBody(const Solid& solid, std::string_view type, std::string_view tracks) {
    const Id id = nodes_.size() + 1;
    materials_.push_back(
        fmt::format(R"({{"id": {}, "friction": {}, "restitution": {}}})", id, solid.friction, solid.restitution));
    std::string node = fmt::format(
        R"({{"id": {0}, "name": "Body{0}", "material": {0}, "position": {1}, "rotation": {2}, "shape": {{{3}}})", id,
        listOf(solid.position), listOf(solid.rotation), solid.shape);
    node += fmt::format(
        R"(, "body": {{"type": "{}", "dimensions": {}, "mass": {}, "velocity": {}, "angular_velocity": {}}})", type,
        isFlat_ ? 2 : 3, solid.mass, listOf(solid.velocity), listOf(degrees(solid.spin)));
    if (solid.rollingFriction > 0)
        node += fmt::format(R"(, "collider": {{"rolling_friction": {}}})", solid.rollingFriction);
    if (!tracks.empty())
        node += fmt::format(R"(, "tracks": {{{}}})", tracks);
    nodes_.push_back(node + '}');
    return id;
}

Rig::Id Rig::addTurning(const Solid& solid, const Vec3& rotation, double time) {
    return addBody(solid, "kinematic",
                   fmt::format(R"("rotation": [{{"time": 0, "value": {}}}, {{"time": {}, "value": {}}}])",
                               listOf(solid.rotation), time, listOf(rotation)));
}

void Rig::addGround(double degrees, double friction, double width, const Vec3& origin) {
    const double thickness = width / 50;
    addStatic({.shape = box(width, thickness, width),
               .position = origin - thickness / 2 * heading(90 - degrees),
               .rotation = {0, 0, -degrees},
               .friction = friction});
}

void Rig::join(std::string_view type, Id a, Id b, const Vec3& anchor, std::string_view more, const Vec3& rotation) {
    std::string joint = fmt::format(R"("type": "{}", "a": {})", type, a);
    if (b != world)
        joint += fmt::format(R"(, "b": {})", b);
    if (!more.empty())
        joint += fmt::format(", {}", more);
    nodes_.push_back(fmt::format(
        R"({{"id": {0}, "name": "Joint{0}", "type": "joint", "position": {1}, "rotation": {2}, "joint": {{{3}}}}})",
        nodes_.size() + 1, listOf(anchor), listOf(rotation), joint));
}

BodyState Rig::at(Id body, double time) {
    if (!playing_)
        playing_ = std::make_unique<Playing>(readExactly(text()));
    auto& [played, latest] = *playing_;
    if (latest.tableau.time != time)
        latest = played.at(time);
    const std::size_t occurrence = body - 1; // The nodes are all at the top, in order.
    const BodyState* state = latest.stateOf(occurrence);
    if (!state || played.playback().worlds[played.playback().worldOf(occurrence)].def->backend.name != backend_)
        throw std::runtime_error(fmt::format("{} does not simulate body {}", backend_, body));
    return *state;
}

double Rig::most(double from, double to, const std::function<double(double)>& value) {
    double greatest = -infinity;
    for (double step = std::ceil(from * 120); step <= to * 120; ++step)
        greatest = std::max(greatest, value(step / 120));
    return greatest;
}

std::string Rig::text() const {
    return sceneText(
        fmt::format("\n{}", fmt::join(nodes_, ",\n")),
        fmt::format(
            R"("settings": {{"duration": 30, "physics_backend": "{}", "physics_hz": {}, "gravity": {}}}, "materials": [{}])",
            backend_, stepRate_, listOf({0, -gravity_, 0}), fmt::join(materials_, ", ")));
}

} // namespace orrery::test::accuracy
