#include "engine/inspection/inspection_json.h"

#include "engine/io/value_json.h"

namespace orrery {
namespace {

OrderedJson numberOrNull(std::optional<double> number) {
    return number ? jsonNumber(*number) : OrderedJson();
}

OrderedJson contactsAsJson(std::span<const NamedContact> contacts) {
    OrderedJson list = OrderedJson::array();
    for (const NamedContact& contact : contacts)
        list.push_back({{"other", contact.otherPath},
                        {"point", toJson(contact.point)},
                        {"normal", toJson(contact.normal)},
                        {"depth", jsonNumber(contact.depth)},
                        {"force", jsonNumber(contact.force)}});
    return list;
}

OrderedJson jointAsJson(const JointReading& joint) {
    const auto motionOf = [&](std::size_t freedom) {
        return OrderedJson{{"coordinate", numberOrNull(joint.coordinate(freedom))},
                           {"speed", numberOrNull(joint.speed(freedom))},
                           {"effort", jsonNumber(joint.effort(freedom))}};
    };
    OrderedJson axes = OrderedJson::object();
    for (std::size_t freedom = 0; freedom < joint.freedoms.size(); ++freedom)
        axes[std::string(joint.freedoms[freedom].name)] = motionOf(freedom);
    OrderedJson json = motionOf(0);
    json["force"] = toJson(Vec3(joint.state.force));
    json["torque"] = toJson(Vec3(joint.state.torque));
    json["error"] = numberOrNull(joint.error());
    json["holds"] = joint.state.holds;
    json["axes"] = std::move(axes);
    return json;
}

} // namespace

OrderedJson toJson(const Inspection& report) {
    OrderedJson attributes = OrderedJson::object();
    OrderedJson sources = OrderedJson::object();
    for (const auto& [attribute, value, source] : report.attributes) {
        attributes[std::string(attribute->name)] = valueToJson(*attribute, value);
        if (source != Source::Default)
            sources[std::string(attribute->name)] = nameOf(source);
    }
    const Bounds& bounds = report.extent.bounds;
    OrderedJson json{
        {"path", report.path},
        {"node", report.node ? OrderedJson(numberOf(*report.node)) : OrderedJson()},
        {"time", numberOrNull(report.time)},
        {"world", report.world},
        {"attributes", std::move(attributes)},
        {"sources", std::move(sources)},
        {"exists", report.exists},
        {"position", toJson(report.pose.position)},
        {"rotation", toJson(report.pose.rotation)},
        {"velocity", toJson(report.velocity)},
        {"sleeping", report.sleeping},
        {"grounded", report.grounded ? OrderedJson(*report.grounded) : OrderedJson()},
        {"mass", numberOrNull(report.mass)},
        {"contact_force", numberOrNull(report.contactForce)},
        {"triangles", report.extent.triangles},
        {"bounds",
         bounds.isEmpty() ? OrderedJson() : OrderedJson{{"min", toJson(bounds.min)}, {"max", toJson(bounds.max)}}},
        {"contacts", report.contacts ? contactsAsJson(*report.contacts) : OrderedJson()},
    };
    const OrderedJson ofJoint = jointAsJson(report.joint.value_or(JointReading()));
    for (const auto& [name, value] : ofJoint.items())
        json[name] = report.joint ? value : OrderedJson();
    return json;
}

} // namespace orrery
