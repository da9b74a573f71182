#include "engine/core/text.h"
#include "viewer/overlays/event_log.h"
#include "viewer/overlays/physics_overlay.h"
#include "viewer/qt_text.h"
#include "viewer/viewport/marks.h"

namespace orrery {
namespace {

constexpr std::size_t mostTriggers = 200;
constexpr std::size_t mostTriggersLabelled = 12;
/// Keeps a trigger's figure clear of its own mesh.
constexpr double growth = 1.004;

struct Field {
    const char* name;
    const char* unit;
    Vec3 vector; // Along the scene's axes.
    QColor color;
};

bool isTrigger(const BodyDef& body) {
    return body.properties.trigger;
}

std::vector<Field> fieldsOf(const ShownBody& trigger) {
    const WorldDef& def = trigger.world.def();
    const FieldDef& own = trigger.def->field;
    const auto vectorOf = [&](const Keyed<Vec3>& vector) {
        const Quat& root = trigger.world.root.rotation;
        const Vec3 inRoot = conjugate(root) * trigger.pose.rotation * vector.at(trigger.world.time);
        return root * (def.isFlat ? Vec3(inRoot.x, inRoot.y, 0) : inRoot);
    };
    std::vector<Field> fields;
    if (const Vec3 wind = vectorOf(own.wind); wind != Vec3(0))
        fields.push_back({"wind", "m/s", wind, overlayColors().trigger});
    if (own.gravity)
        fields.push_back({"gravity", "m/s²", vectorOf(*own.gravity), overlayColors().normal});
    return fields;
}

/// Three abreast, as long as the trigger has room for. They give the direction, and the label the strength.
void paintField(QPainter& painter, const View& view, const ShownBody& trigger, const Field& field) {
    if (field.vector == Vec3(0))
        return;
    const Bounds& bounds = trigger.collider->bounds;
    const auto reach = [&](const Vec3& direction) {
        return direction / largest(abs(conjugate(trigger.pose.rotation) * direction) / glm::max(bounds.size(), 1e-6));
    };
    const Vec3 along = normalize(field.vector);
    const Vec3 across = cross(along, view.forward());
    const Vec3 step = length(across) > 0.01 ? 0.27 * reach(across) : Vec3(0);
    const Vec3 centre = trigger.pose.apply(bounds.centre());
    const Vec3 half = along * std::min(0.3 * length(reach(along)), 40 * pixelAt(view, centre));
    for (const double side : {-1.0, 0.0, 1.0})
        drawSceneArrow(painter, view, centre + side * step - half, centre + side * step + half, field.color);
}

class TriggerOverlay final : public PhysicsOverlay {
    void decorate(Picture& picture, Legend& legend) override {
        const auto guests = guestsIn(picture);
        for (const ShownBody& trigger : triggersIn(picture, legend)) {
            const bool isLit = guests.contains(trigger.occurrence);
            const QColor& color = isLit ? overlayColors().active : overlayColors().trigger;
            for (const ColliderPart& part : trigger.collider->parts)
                picture.figures.push_back({part.shape, part.meshPlacement(trigger.pose).child({.scale = Vec3(growth)}),
                                           toRgba(color, isLit ? 0.26 : 0.09), toRgba(color, isLit ? 1 : 0.7)});
        }
    }

    void paint(QPainter& painter, const Picture& picture, Legend& legend) override {
        Legend saidAlready;
        const std::vector<ShownBody> triggers = triggersIn(picture, saidAlready);
        const auto guests = guestsIn(picture);
        for (const ShownBody& trigger : triggers) {
            QStringList words;
            for (const Field& field : fieldsOf(trigger)) {
                paintField(painter, picture.view, trigger, field);
                words << toQt(fmt::format("{} {} {}", field.name, formatNumber(length(field.vector), 2), field.unit));
            }
            const auto inside = guests.find(trigger.occurrence);
            if (inside != guests.end())
                words << QString("%1 inside").arg(inside->second);
            const Bounds around = transformed(trigger.collider->bounds, {trigger.pose});
            if (!words.isEmpty() && triggers.size() <= mostTriggersLabelled)
                legend.addLabel({around.centre().x, around.max.y, around.centre().z}, {0, -12}, words.join(" · "),
                                inside != guests.end() ? overlayColors().active : overlayColors().trigger);
        }
    }

    static std::vector<ShownBody> triggersIn(const Picture& picture, Legend& legend) {
        std::vector<ShownBody> triggers = shownBodies(picture, isTrigger);
        std::erase_if(triggers, [](const ShownBody& trigger) { return trigger.collider->parts.empty(); });
        keepNearest(triggers, mostTriggers, picture, "Triggers", legend);
        return triggers;
    }

    /// How many bodies are inside, by the occurrence of each trigger that has any.
    std::map<std::size_t, int> guestsIn(const Picture& picture) {
        std::map<std::size_t, int> guests;
        for (const ShownWorld& world : shownWorlds(picture))
            if (std::ranges::any_of(world.def().bodies, isTrigger))
                for (const Event& event : crossings_.of(world))
                    guests[world.played->bodies[event.a]] += event.type == EventType::TriggerEnter ? 1 : -1;
        std::erase_if(guests, [](const auto& entry) { return entry.second == 0; });
        return guests;
    }

    EventLog crossings_{EventType::TriggerEnter, EventType::TriggerExit};
};

} // namespace

std::unique_ptr<PhysicsOverlay> triggerOverlay() {
    return std::make_unique<TriggerOverlay>();
}

} // namespace orrery
