#include "editor/menus/editor_menus.h"
#include "engine/authoring/create.h"
#include "engine/authoring/physics/flat.h"
#include "engine/authoring/physics/physics_edits.h"
#include "engine/authoring/rigs/vehicle.h"
#include "engine/authoring/transform.h"
#include "engine/scene/attributes/optics.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/hierarchy/paths.h"
#include "engine/scene/joint_kinds.h"
#include "viewer/icons.h"
#include "viewer/qt_text.h"

namespace orrery {
namespace {

/// Inside a selected group or physics root, and beside anything else. Without a selection, in the world that is faced.
Path parentForNewMob(const Editor& editor) {
    const Node* node = editor.current();
    if (!node)
        return editor.viewport.navigator().flatWorld().value_or(WorldId()).root;
    const bool isGroup = node->type == NodeType::Mob && !node->hasShape() && !node->hasBody() &&
                         hierarchy::children(editor.scene(), node->id).size() == node->children.size();
    return isGroup || node->isPhysicsRoot() ? editor.selection().back() : parentPath(editor.selection().back());
}

/// From the parent's origin to where the user pointed, or is looking if the origin is out of sight.
Vec3 offsetIntoView(const Editor& editor, const Path& parent) {
    const View view = editor.viewport.view();
    const Vec3 origin =
        editor.workspace().moment()->tableau.placementOf(editor.workspace().occurrences().find(parent)).pose.position;
    const auto pixel = view.project(origin);
    if (!editor.clickedPoint && pixel && *pixel == clamp(*pixel, Vec2(0), view.size))
        return Vec3(0);
    return round((editor.clickedPoint.value_or(editor.viewport.pointAt(view.size / 2.0)) - origin) * 100.0) / 100.0;
}

void applyAddition(Editor& editor, const QString& name, const Path& parent, Result<Edited> added) {
    if (added && editor.viewport.navigator().flatWorld())
        added->scene = setDimensions(added->scene, nodesOf(added->selection), 2).value_or(added->scene);
    if (const Vec3 offset = offsetIntoView(editor, parent); added && offset != Vec3(0)) {
        const Tableau tableau = std::make_shared<const Timeline>(added->scene)->at(editor.document.keying().time);
        added->scene =
            translate(tableau, added->selection, offset, {editor.document.keying().time}).value_or(added->scene);
    }
    editor.document.apply("Add " + name, added);
}

void addNodeCommand(QMenu& menu, Editor& editor, const Node& node, Command command) {
    if (command.icon.empty())
        command.icon = iconNameOf(node);
    editor.commands.add(menu, command, [&editor, node, name = command.text] {
        const Path parent = node.type == NodeType::Mob ? parentForNewMob(editor) : Path();
        applyAddition(editor, name, parent, addNode(editor.scene(), node, parent));
    });
}

void fillTriggerMenu(QMenu& menu, Editor& editor) {
    addNodeCommand(
        menu, editor, newTrigger(Zone::Plain),
        {.id = "add.plain_trigger", .text = "Plain Trigger", .tip = "Reports the bodies that enter and leave it"});
    addNodeCommand(
        menu, editor, newTrigger(Zone::Wind),
        {.id = "add.wind_zone", .text = "Wind Zone", .icon = "wind", .tip = "Blows on the dynamic bodies inside it"});
    addNodeCommand(
        menu, editor, newTrigger(Zone::Gravity),
        {.id = "add.gravity_zone", .text = "Gravity Zone", .icon = "gravity", .tip = "Has a gravity of its own"});
}

void fillJointMenu(QMenu& menu, Editor& editor) {
    for (const JointKind& kind : jointKinds) {
        const Command command{.id = "joint." + toQt(kind.name),
                              .text = toQt(kind.label).replace(" joint", " Joint"),
                              .tip = toQt(kind.verb) + " the two selected bodies, or one and the world"};
        editor.commands.add(menu, command, [&editor, &kind, label = "Add " + command.text] {
            editor.document.apply(label, addJoint(editor.scene(), editor.selection(), kind));
        });
    }
}

void fillEndpointMenu(QMenu& menu, Editor& editor) {
    const auto add = [&](NodeType type, const Vec3& position, const Command& command) {
        Node node(command.text.toStdString(), type);
        node.set(attr::position, position);
        addNodeCommand(menu, editor, node, command);
    };
    add(NodeType::Transmitter, {-3, 3, 0},
        {.id = "add.transmitter", .text = "Transmitter", .tip = "Where lines of sight start"});
    add(NodeType::Receiver, {3, 1, 0},
        {.id = "add.receiver", .text = "Receiver", .tip = "Shows whether a transmitter sees it"});
    add(NodeType::ReceiverGrid, Vec3(0),
        {.id = "add.receiver_grid", .text = "Receiver Grid", .tip = "Shows a transmitter's coverage as a map"});
}

} // namespace

void fillAddMenu(QMenu& menu, Editor& editor) {
    addNodeCommand(menu, editor, newFloor(), {.id = "add.floor", .text = "Floor"});
    for (const ShapeType type : primitiveTypes()) {
        const Node shape = newShape(type);
        addNodeCommand(menu, editor, shape,
                       {.id = "add." + toQt(shapeTypeNames[static_cast<std::size_t>(type)]), .text = toQt(shape.name)});
    }
    QMenu& prefabs = *menu.addMenu(icon("components"), "Ready-made");
    for (const auto& [id, text, prefabKind] : {std::tuple("add.arrow", "Arrow", Prefab::Arrow),
                                               {"add.axes", "Axes", Prefab::Axes},
                                               {"add.hollow_box", "Hollow Box", Prefab::HollowBox},
                                               {"add.stairs", "Stairs", Prefab::Stairs}})
        editor.commands.add(prefabs, {.id = id, .text = text}, [&editor, name = QString(text), kind = prefabKind] {
            const Path parent = parentForNewMob(editor);
            applyAddition(editor, name, parent, insertScene(editor.scene(), prefab(kind), parent, RelativeTo::Parent));
        });
    menu.addSeparator();
    addNodeCommand(menu, editor, newCharacter(),
                   {.id = "add.character", .text = "Character", .tip = "A capsule that walks at its velocity"});
    editor.commands.add(menu,
                        {.id = "add.vehicle",
                         .text = "Vehicle",
                         .icon = "vehicle",
                         .tip = "A car with a throttle, steering and a brake"},
                        [&editor] {
                            const Path parent = parentForNewMob(editor);
                            applyAddition(editor, "Vehicle", parent,
                                          insertScene(editor.scene(), newVehicle(), parent, RelativeTo::Parent));
                        });
    fillTriggerMenu(*menu.addMenu(icon("trigger"), "Trigger"), editor);
    fillJointMenu(*menu.addMenu(icon("joint"), "Joint"), editor);
    fillEndpointMenu(*menu.addMenu(icon("transmitter"), "Endpoint"), editor);
    menu.addSeparator();
    addNodeCommand(menu, editor, newGroup(), {.id = "add.empty_group", .text = "Empty Group"});
    addNodeCommand(menu, editor, newPhysicsRoot(), {.id = "add.physics_root", .text = "Physics Root"});
    addNodeCommand(menu, editor, newPhysicsRoot2d(), {.id = "add.physics_root_2d", .text = "2D Physics Root"});
    addNodeCommand(menu, editor, newCamera(), {.id = "add.camera", .text = "Camera"});
    QMenu& lights = *menu.addMenu(icon("light"), "Light");
    for (const auto& [id, text, type] :
         {std::tuple("add.directional_light", "Directional Light", LightType::Directional),
          {"add.point_light", "Point Light", LightType::Point},
          {"add.spot_light", "Spot Light", LightType::Spot},
          {"add.ambient_light", "Ambient Light", LightType::Ambient}})
        addNodeCommand(lights, editor, newLight(type), {.id = id, .text = text});
}

void setCameraFromView(Editor& editor) {
    const View view = editor.viewport.view();
    const Keying keying = editor.document.keying();
    const bool isNew = !editor.current() || editor.current()->type != NodeType::Camera;
    auto edited =
        isNew ? addNode(editor.scene(), newCamera(), {}) : Edited{editor.scene(), {editor.selection().back()}};
    const auto aim = [&](const Edited& with) {
        const Tableau tableau = std::make_shared<const Timeline>(with.scene)->at(keying.time);
        return setScenePose(tableau, with.selection.back(), view.pose, isNew ? Keying{keying.time} : keying)
            .map([&](const Scene& scene) { return Edited{scene, with.selection}; });
    };
    if (editor.document.apply("Set Camera from View", edited.and_then(aim)))
        editor.viewport.navigator().lookThrough(editor.selection().back());
}

} // namespace orrery
