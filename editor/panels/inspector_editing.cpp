#include "editor/panels/inspector_editing.h"

#include "engine/authoring/animation/keys.h"
#include "engine/authoring/create.h"
#include "engine/authoring/material_edits.h"
#include "engine/authoring/physics/terrain.h"
#include "engine/authoring/transform.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/script.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/attributes/terrain.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/edits.h"
#include "engine/scene/node_shape.h"
#include "viewer/qt_text.h"

namespace orrery {
namespace {

using Subject = Inspector::Subject;
using Phase = FieldEdit::Phase;

/// A primitive that becomes a mesh keeps its form.
Result<Scene> withMeshesOfPrimitives(const Scene& scene, std::span<const NodeId> nodes) {
    SceneBuilder draft(scene);
    for (const NodeId id : nodes) {
        const Shape shape = shapeOfNode(scene.node(id));
        if (!shape.mesh || !scene.node(id).get(attr::shapeVertices).empty())
            continue;
        std::vector<Vec3f> vertices;
        for (const Vec3f& vertex : shape.mesh->vertices)
            vertices.emplace_back(Vec3(vertex) * shape.meshScale);
        draft.edit(id).set(attr::shapeVertices, Points(std::move(vertices)));
        draft.edit(id).set(attr::shapeTriangles, shape.mesh->triangles);
        draft.edit(id).set(attr::shapeUvs, shape.mesh->uvs);
    }
    return draft.freeze();
}

Result<Scene> changeNodes(const Document& document, const Scene& scene, const AttributeInfo& attribute,
                          const FieldEdit& edit) {
    if (&attribute == &attr::terrainStrokes) // Its field can only clear them.
        return clearSculpting(scene, document.selection());
    std::vector<NodeId> nodes = document.selectedNodes();
    if (&attribute == &attr::scriptParameters)
        std::erase_if(nodes, [&](NodeId id) { return !scene.node(id).hasScript(); });
    if (attribute.section == attr::position.section)
        return setTransformValues(*Timeline::of(scene, document.workspace().playback()->timeline.get()), nodes,
                                  attribute, edit.change, document.keying());
    const auto set = [&](const Scene& base) {
        return setValues(base, nodes, attribute, edit.change, document.keying());
    };
    const bool isKeyed = std::ranges::any_of(nodes, [&](NodeId id) { return scene.node(id).track(attribute); });
    if (&attribute == &attr::bodyType && !isKeyed && edit.change(attribute.fallback) == toValue(BodyType::None))
        return removeBody(scene, nodes);
    if (&attribute == &attr::shapeType && edit.change(attribute.fallback) == toValue(ShapeType::Mesh))
        return withMeshesOfPrimitives(scene, nodes).and_then(set);
    return set(scene);
}

Result<Scene> changed(const Document& document, Subject subject, const AttributeInfo& attribute,
                      const FieldEdit& edit) {
    const Scene& scene = edit.phase == Phase::Preview ? document.gestureStart() : document.scene();
    if (subject == Subject::Settings)
        return setSetting(scene, attribute, edit.change(scene.settings().attributes.value(attribute)));
    if (subject == Subject::Nodes)
        return changeNodes(document, scene, attribute, edit);
    return setMaterialValues(scene, document.selection(), attribute, edit.change);
}

void follow(Inspector& inspector, Document& document, Subject subject, const AttributeInfo& attribute,
            const FieldEdit& edit) {
    if (edit.phase == Phase::Commit)
        return document.endGesture();
    if (edit.phase == Phase::Cancel)
        return document.cancelGesture();
    const QString label = "Set " + toQt(attribute.label);
    if (edit.phase == Phase::Preview && !document.isInGesture())
        document.beginGesture(label);
    const auto scene = changed(document, subject, attribute, edit);
    if (!scene)
        inspector.row(subject, attribute).showRefusal(toSentence(scene.error().message));
    else if (edit.phase == Phase::Preview)
        document.preview(scene);
    else
        document.apply(label, scene);
}

Result<Scene> resetNodes(const Document& document, const AttributeInfo& attribute) {
    const std::vector<NodeId> nodes = document.selectedNodes();
    if (&attribute == &attr::bodyType)
        return removeBody(document.scene(), nodes);
    if (&attribute == &attr::terrainStrokes)
        return clearSculpting(document.scene(), document.selection());
    // First as an edit, which takes the nodes' own joints along.
    const auto moved = attribute.section == attr::position.section
                           ? changeNodes(document, document.scene(), attribute, FieldEdit::to(attribute.fallback))
                           : document.scene();
    ORRERY_TRY(moved);
    SceneBuilder draft(*moved);
    for (const NodeId id : nodes) {
        draft.edit(id).attributes.reset(attribute);
        draft.edit(id).editTrack(attribute).keys = {};
    }
    return draft.freeze();
}

} // namespace

void enableEditing(Inspector& inspector, Document& document) {
    QObject::connect(&inspector, &Inspector::edited, &document,
                     [&](Subject subject, const AttributeInfo* attribute, const FieldEdit& edit) {
                         follow(inspector, document, subject, *attribute, edit);
                     });
    QObject::connect(
        &inspector, &Inspector::resetRequested, &document, [&](Subject subject, const AttributeInfo* attribute) {
            inspector.row(subject, *attribute).showRefusal({});
            document.apply("Reset " + toQt(attribute->label),
                           subject == Subject::Nodes
                               ? resetNodes(document, *attribute)
                               : changed(document, subject, *attribute, FieldEdit::to(attribute->fallback)));
        });
    QObject::connect(&inspector, &Inspector::keyToggled, &document, [&](const AttributeInfo* attribute) {
        document.workspace().playhead().setPlaying(false);
        document.apply("Key " + toQt(attribute->label),
                       toggleKey(document.scene(), document.selectedNodes(), *attribute, document.keying().time)
                           .map([](const KeysEdited& edited) { return edited.scene; }));
    });
    QObject::connect(&inspector, &Inspector::materialRenamed, &document, [&](const QString& name) {
        if (const auto materials = materialsOf(document.scene(), document.selection()); materials.size() == 1)
            document.apply("Rename Material",
                           renameMaterial(document.scene(), materials.front(), name.trimmed().toStdString()));
    });
    QObject::connect(&inspector.header(), &InspectorHeader::renamed, &document,
                     [&](const Path& path, const QString& name) {
                         document.apply("Rename", rename(document.scene(), path.back(), name.trimmed().toStdString()));
                     });
}

} // namespace orrery
