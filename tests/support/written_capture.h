#pragma once

#include "engine/core/math.h"

#include <QString>

#include <array>
#include <span>
#include <string>
#include <vector>

namespace orrery::test {

/// The bytes of a message, put together as docs/capture-format.md says and without the product's help.
class Fields {
public:
    template <class... T>
    explicit Fields(const T&... values) {
        (add(values), ...);
    }

    const std::string& bytes() const { return bytes_; }

    /// A number has the size of its type.
    template <class T>
    void add(const T& value) {
        bytes_.append(reinterpret_cast<const char*>(&value), sizeof(value));
    }
    template <class T>
    void add(const std::vector<T>& list) {
        add(static_cast<std::uint32_t>(list.size()));
        for (const T& item : list)
            add(item);
    }
    void add(const std::string& text) { bytes_ += Fields(static_cast<std::uint32_t>(text.size())).bytes_ + text; }
    void add(const Quat& turn) { add(Vec4f(componentsOf(turn))); }
    void add(const Pose& pose) { bytes_ += Fields(pose.position, pose.rotation).bytes_; }
    void add(const Fields& more) { bytes_ += more.bytes_; }

private:
    std::string bytes_;
};

class WrittenCapture {
public:
    using Id = std::uint32_t;
    using Byte = std::uint8_t;

    struct World {
        Id id = 1;
        std::string name = "World";
        Byte dimensions = 3;
        Byte up = 1;
        double unit = 1;
        Vec3 gravity{0, -10, 0};
        std::vector<std::string> layers;
        std::vector<std::string> missing;
    };
    struct Body {
        Id id = 0;
        std::string name;
        Id shape = 0;
        Byte type = 1;
        Byte flags = 0;
        Vec3 scale{1};
        double mass = 1;
        double friction = 0.5;
        std::uint32_t layers = 1;
        std::uint32_t mask = ~0U;
        std::uint32_t family = 0;
        std::vector<Id> ignores;
        std::vector<std::string> group;
        std::string material;
        Id world = 1;
    };
    struct Axis {
        Byte number = 5;
        double least = -infinity;
        double most = infinity;
        Byte drive = 0;
        double target = 0;
        double strength = 0;
    };
    struct Joint {
        Id id = 1;
        std::string name;
        Id a = 0;
        Id b = 0;
        Byte kind = 2;
        Pose inA;
        Pose inB;
        double breakForce = infinity;
        std::vector<Axis> axes;
    };
    struct State {
        Id body = 0;
        Vec3 position{0};
        Vec3f velocity{0};
        Quat rotation = noRotation;
        Vec3f spin{0};
        bool isAsleep = false;
    };
    struct Contact {
        Id a = 0;
        Id b = 0;
        Vec3f point{0};
        Vec3f normal{0, 1, 0};
        float gap = 0;
        float impulse = 0;
    };
    struct Reading {
        Id joint = 1;
        double coordinate = 0;
        float speed = 0;
        float effort = 0;
        float target = 0;
    };
    struct Query {
        std::string tag;
        Vec3 from{0};
        Vec3 to{0};
        std::uint32_t mask = ~0U;
        Id hit = 0; // Half way.
        Id shape = 0;
    };

    explicit WrittenCapture(const std::string& profile = "orrery", const std::string& encoding = "orrery.1");

    void world(const World& world);
    /// Gives its ID.
    Id shape(Byte kind, const Fields& fields = Fields());
    Id box(const Vec3& size) { return shape(1, Fields(size)); }
    Id sphere(double radius) { return shape(2, Fields(radius)); }
    /// Of a compound.
    static Fields part(Id shape, const Pose& pose, const Vec3& scale = Vec3(1), Byte use = 0);
    void body(const Body& body);
    void joint(const Joint& joint);
    void removeBody(Id body) { message("remove", Fields(Id{1}, Byte{0}, body)); }
    void removeJoint(Id joint) { message("remove", Fields(Id{1}, Byte{1}, joint)); }
    void step(double length, const std::vector<State>& states, const std::vector<Contact>& contacts = {},
              const std::vector<Reading>& readings = {}, Id world = 1);
    void query(const Query& query);
    void log(const std::string& text, Id body = 0) { message("log", Fields(Id{1}, body, text)); }
    void message(std::string_view topic, const Fields& fields);
    void close();

    std::string& bytes() { return bytes_; }
    /// Appends to the file what it lacks, and gives the path back.
    QString saveTo(const QString& path) const;

    /// `/Capture/World` with `Floor` (1), whose top is at height 0, and `Ball` (2) of radius 0.5 and 2 kg at height 5.
    static WrittenCapture ballOverFloor();
    /// Lets that ball sink by 1 m a second, in steps of 1/60 s, from where these calls have left it.
    void sink(int steps);

private:
    void record(Byte opcode, const Fields& content);

    std::string bytes_;
    Id shapes_ = 0;
    int sunk_ = 0;
};

} // namespace orrery::test
