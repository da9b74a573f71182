#include "editor/viewpoints/viewpoint.h"

#include "engine/scene/hierarchy/paths.h"
#include "viewer/qt_text.h"

#include <QJsonArray>

namespace orrery {
namespace {

constexpr std::size_t mostRememberedPaths = 200;

QJsonArray numbersOf(const Orbit& orbit) {
    return {orbit.target.x, orbit.target.y, orbit.target.z, orbit.yaw, orbit.pitch, orbit.distance, orbit.fov};
}

std::optional<Orbit> orbitFrom(const QJsonArray& numbers, bool isOrthographic) {
    const auto at = [&](int index) { return numbers[index].toDouble(); };
    if (numbers.size() != numbersOf({}).size() || at(5) <= 0 || at(6) <= 0 || at(6) >= 180)
        return std::nullopt;
    return Orbit{{at(0), at(1), at(2)}, at(3), at(4), at(5), at(6), isOrthographic};
}

std::optional<Path> pathFrom(const Scene& scene, const QJsonValue& text) {
    auto path = parsePath(scene, text.toString().toStdString());
    return path ? std::optional(*std::move(path)) : std::nullopt;
}

} // namespace

QJsonObject viewpointOf(Viewport& viewport) {
    Workspace& workspace = viewport.workspace();
    const Navigator& navigator = viewport.navigator();
    const auto textOf = [&](const Path& path) { return toQt(formatPath(workspace.scene(), path)); };
    QJsonArray selected;
    const std::span paths(workspace.selection().paths());
    for (const Path& path : paths.last(std::min(paths.size(), mostRememberedPaths)))
        selected << textOf(path);
    QJsonObject viewpoint{{"time", workspace.playhead().time()},
                          {"selected", selected},
                          {"orbit", numbersOf(navigator.orbit())},
                          {"orthographic", navigator.orbit().orthographic}};
    if (!navigator.camera().empty())
        viewpoint["camera"] = textOf(navigator.camera());
    if (const auto& world = navigator.flatWorld())
        viewpoint["plane"] = textOf(world->root);
    return viewpoint;
}

void showViewpoint(Viewport& viewport, const QJsonObject& viewpoint) {
    Workspace& workspace = viewport.workspace();
    Navigator& navigator = viewport.navigator();
    const Scene& scene = workspace.scene();
    workspace.playhead().seek(viewpoint["time"].toDouble());
    std::vector<Path> selected;
    const QJsonArray texts = viewpoint["selected"].toArray();
    for (const auto& text : texts)
        selected.push_back(pathFrom(scene, text).value_or(Path()));
    workspace.selection().set(std::move(selected));

    if (const auto orbit = orbitFrom(viewpoint["orbit"].toArray(), viewpoint["orthographic"].toBool()))
        navigator.setOrbit(*orbit);
    if (const auto camera = pathFrom(scene, viewpoint["camera"]);
        camera && !camera->empty() && scene.node(camera->back()).type == NodeType::Camera)
        navigator.lookThrough(*camera);
    if (const auto root = pathFrom(scene, viewpoint["plane"]);
        root && workspace.playback()->findWorld(WorldId{*root, true}) != noIndex)
        navigator.face(WorldId{*root, true});
}

} // namespace orrery
