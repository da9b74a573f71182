#include "tests/support/written_capture.h"

#include <QFile>

#include <algorithm>
#include <stdexcept>

namespace orrery::test {
namespace {

constexpr std::string_view mcapMagic = "\x89MCAP0\r\n";
constexpr std::array<std::string_view, 10> captureTopics{"world", "shape", "body", "joint", "remove",
                                                         "step",  "query", "log",  "value", "drawing"};
constexpr std::uint32_t noColor = 0;

} // namespace

WrittenCapture::WrittenCapture(const std::string& profile, const std::string& encoding) : bytes_(mcapMagic) {
    record(0x01, Fields(profile, std::string("tests")));
    for (std::uint16_t id = 0; const std::string_view topic : captureTopics)
        record(0x04, Fields(++id, std::uint16_t{0}, std::string(topic), encoding, std::uint32_t{0}));
}

void WrittenCapture::record(Byte opcode, const Fields& content) {
    bytes_ += Fields(opcode, std::uint64_t{content.bytes().size()}, content).bytes();
}

void WrittenCapture::message(std::string_view topic, const Fields& fields) {
    const auto channel =
        static_cast<std::uint16_t>(std::ranges::find(captureTopics, topic) - captureTopics.begin() + 1);
    record(0x05, Fields(channel, std::uint32_t{0}, std::uint64_t{0}, std::uint64_t{0}, fields));
}

void WrittenCapture::close() {
    record(0x0F, Fields(std::uint32_t{0}));
    record(0x02, Fields(std::uint64_t{0}, std::uint64_t{0}, std::uint32_t{0}));
    bytes_ += mcapMagic;
}

void WrittenCapture::world(const World& world) {
    message("world", Fields(world.id, world.name, std::string("Made up 1.0"), world.dimensions, world.up, world.unit,
                            world.gravity, Byte{1}, Byte{1}, Byte{0}, world.layers, world.missing));
}

WrittenCapture::Id WrittenCapture::shape(Byte kind, const Fields& fields) {
    message("shape", Fields(++shapes_, kind, fields));
    return shapes_;
}

Fields WrittenCapture::part(Id shape, const Pose& pose, const Vec3& scale, Byte use) {
    return Fields(shape, pose, scale, use, noColor);
}

void WrittenCapture::body(const Body& body) {
    message("body", Fields(body.world, body.id, body.name, body.group, body.shape, body.scale, body.type, body.flags,
                           Byte{0}, body.mass, Vec3(0), std::array<double, 6>(), body.friction, 0.0, 0.0, 0.0, 0.0, 1.0,
                           body.layers, body.mask, body.family, body.material, noColor, body.ignores));
}

void WrittenCapture::joint(const Joint& joint) {
    std::vector<Fields> axes;
    for (const auto& [number, least, most, drive, target, strength] : joint.axes)
        axes.emplace_back(number, least, most, drive, target, strength, std::array<double, 7>());
    message("joint", Fields(Id{1}, joint.id, joint.name, joint.a, joint.b, joint.kind, Byte{0}, joint.inA, joint.inB,
                            joint.breakForce, std::string(), axes));
}

void WrittenCapture::step(double length, const std::vector<State>& states, const std::vector<Contact>& contacts,
                          const std::vector<Reading>& readings, Id world) {
    std::vector<Fields> stateRows;
    for (const auto& [body, position, velocity, rotation, spin, isAsleep] : states)
        stateRows.emplace_back(body, std::uint32_t{isAsleep}, position, rotation, velocity, spin);
    std::vector<Fields> readingRows;
    for (const auto& [joint, coordinate, speed, effort, target] : readings)
        readingRows.emplace_back(joint, coordinate, speed, effort, target, Vec3f(0, 7, 0), Vec3f(0));
    message("step", Fields(world, length, Byte{1}, stateRows, contacts, readingRows));
}

void WrittenCapture::query(const Query& query) {
    std::vector<Fields> hits;
    if (query.hit != 0)
        hits.emplace_back(query.hit, (query.from + query.to) / 2.0, Vec3f(0, 1, 0), 0.5F);
    message("query",
            Fields(Id{1}, query.tag, Id{0}, query.shape, query.from, query.to, noRotation, query.mask, Byte{0}, hits));
}

QString WrittenCapture::saveTo(const QString& path) const {
    QFile file(path);
    if (!file.open(QIODevice::Append))
        throw std::runtime_error("cannot write " + path.toStdString());
    file.write(QByteArray::fromStdString(bytes_).mid(file.size()));
    return path;
}

WrittenCapture WrittenCapture::ballOverFloor() {
    WrittenCapture capture;
    capture.world({.layers = {"Things", "Ground"}});
    capture.body({1, "Floor", capture.box({20, 1, 20}), 0, 0, Vec3(1), 0, 0.5, 2});
    capture.body({.id = 2, .name = "Ball", .shape = capture.sphere(0.5), .mass = 2});
    capture.step(0, {{1, {0, -0.5, 0}}, {2, {0, 5, 0}}});
    return capture;
}

void WrittenCapture::sink(int steps) {
    for (; steps > 0; --steps)
        step(double{1.0F / 60}, {{2, {0, 5 - ++sunk_ / 60.0, 0}, {0, -1, 0}}});
}

} // namespace orrery::test
