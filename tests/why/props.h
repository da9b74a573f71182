#pragma once

#include "tests/script/scripted.h"
#include "tests/support/level_arm.h"

/// What the scenes of accidents and causes are made of. `more` are further members of the node, each after a comma.
namespace orrery::test {

inline std::string prop(int id, std::string_view name, const Vec3& at, std::string_view more) {
    return fmt::format(R"({{"id": {}, "name": "{}", "position": [{}, {}, {}] {}}})", id, name, at.x, at.y, at.z, more);
}

inline std::string boxProp(int id, std::string_view name, const Vec3& at, std::string_view type = "dynamic",
                           const Vec3& size = Vec3(1), std::string_view more = {}) {
    return prop(id, name, at,
                fmt::format(R"(, "shape": {{"type": "box", "size": [{}, {}, {}]}}, "body": {{"type": "{}"}} {})",
                            size.x, size.y, size.z, type, more));
}

/// It is perfectly elastic, and has a radius of 0.5.
inline std::string ballProp(int id, std::string_view name, const Vec3& at, double speed = 0,
                            std::string_view more = {}) {
    return prop(id, name, at,
                fmt::format(R"(, "shape": {{"type": "sphere"}}, "collider": {{"restitution": 1, "friction": 0}},
                               "body": {{"type": "dynamic", "velocity": [{}, 0, 0]}} {})",
                            speed, more));
}

inline std::string jointProp(int id, std::string_view name, const Vec3& at, std::string_view joint,
                             std::string_view more = {}) {
    return prop(id, name, at, fmt::format(R"(, "type": "joint", "joint": {{{}}} {})", joint, more));
}

inline std::string moving(double start, const Vec3& from, double end, const Vec3& to,
                          std::string_view ease = "linear") {
    return fmt::format(R"(, "tracks": {{"position": [{{"time": {}, "value": [{}, {}, {}], "ease": "{}"}},
                                                      {{"time": {}, "value": [{}, {}, {}]}}]}})",
                       start, from.x, from.y, from.z, ease, end, to.x, to.y, to.z);
}

inline Scene sceneWith(std::initializer_list<std::string> nodes) {
    return sceneOf(fmt::to_string(fmt::join(nodes, ",")));
}

/// The statement is line 3, with the object in `o` and its body in `b`.
inline Scene updating(const Scene& scene, std::string_view path, std::string_view statement) {
    return withScript(
        scene, path,
        fmt::format("function Script.Update(self)\nlocal o = self.object local b = o:RigidBody()\n{}\nend", statement));
}

} // namespace orrery::test
