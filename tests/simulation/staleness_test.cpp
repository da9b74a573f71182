#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/script.h"
#include "engine/world/scripts/script_step.h"
#include "tests/script/scripted.h"
#include "tests/support/suite.h"

#include <set>

namespace orrery::test {
namespace {

/// Past the first checkpoint, so that a run can take steps over from an earlier one.
constexpr double runLength = 1.3;

/// Something that feels each physical attribute.
const std::string worksNodes = R"(
    {"id": 1, "name": "Lab", "type": "physics_root", "children": [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16,
     22, 23, 24, 25, 26, 27, 28, 29, 31, 32]},
    {"id": 2, "name": "Ground", "type": "terrain", "position": [-8, -1, -8], "terrain": {"fill": [[0, 0, 0, 16, 1, 16]]}},
    {"id": 3, "name": "Crate", "position": [0, 0.9, 0], "rotation": [10, 0, 20], "material": 1, "children": [17, 18],
     "shape": {"type": "mesh", "vertices": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]],
               "triangles": [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]},
     "skin": {"bones": [4], "binds": [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0]],
              "indices": [[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]],
              "weights": [[1, 0, 0, 0], [1, 0, 0, 0], [1, 0, 0, 0], [1, 0, 0, 0]]},
     "body": {"type": "dynamic", "velocity": [1, 0, 0]}, "collider": {"type": "box"}},
    {"id": 4, "name": "Bone", "position": [0, 0.9, 0]},
    {"id": 5, "name": "Fan", "position": [4, 5, 4], "shape": {"type": "box", "size": [3, 3, 3]}, "body": {"type": "static"},
     "collider": {"trigger": true}, "trigger": {"wind": [5, 0, 0], "own_gravity": true, "gravity": [0, -1, 0]}},
    {"id": 6, "name": "Leaf", "position": [4, 5, 4], "shape": {"type": "sphere", "radius": 0.2}, "body": {"type": "dynamic"}},
    {"id": 7, "name": "Hero", "position": [-4, 1, -4], "shape": {"type": "capsule"},
     "body": {"type": "character", "velocity": [2, 0, 0]}},
    {"id": 8, "name": "Kerb", "position": [-2.5, 0.2, -4], "shape": {"type": "box", "size": [1, 0.4, 2]}, "body": {"type": "static"}},
    {"id": 9, "name": "Door", "position": [-4, 4, 4], "shape": {"type": "box"}, "body": {"type": "dynamic"}},
    {"id": 10, "name": "Hinge", "type": "joint", "position": [-4.5, 4, 4],
     "joint": {"type": "hinge", "a": 9, "limited": true, "motor": true, "min_angle": -20, "max_angle": 20}},
    {"id": 11, "name": "Piston", "position": [4, 4, -4], "shape": {"type": "cylinder"}, "body": {"type": "dynamic"}},
    {"id": 12, "name": "Rail", "type": "joint", "position": [4, 4, -4],
     "joint": {"type": "slider", "a": 11, "limited": true, "motor": true}},
    {"id": 13, "name": "Weight", "position": [0, 6, -6], "shape": {"type": "cone"}, "body": {"type": "dynamic"}},
    {"id": 14, "name": "Spring", "type": "joint", "position": [0, 6, -6], "rotation": [90, 0, 0], "joint": {"type": "spring", "a": 13}},
    {"id": 15, "name": "Lift", "position": [0, 3, 6], "shape": {"type": "box"}, "body": {"type": "kinematic"}},
    {"id": 16, "name": "Rider", "position": [0, 4, 6], "shape": {"type": "box"}, "body": {"type": "dynamic"}},
    {"id": 17, "name": "Kick", "type": "push", "push": {"time": 1.1, "impulse": [0, 2, 0]}},
    {"id": 18, "name": "Dent", "type": "morph", "morph": {"weight": 0.5, "offsets": [[0, -1, 0], [0, 0, 0], [0, 0, 0], [0, 0, 0]]}},
    {"id": 22, "name": "Shot", "position": [-6, 9, -6], "shape": {"type": "sphere", "radius": 0.05},
     "body": {"type": "dynamic", "velocity": [0, -50, 0]}, "collider": {"restitution": 0.2}},
    {"id": 23, "name": "Pane", "position": [-6, 6.5, -6], "shape": {"type": "box", "size": [1, 0.02, 1]}, "body": {"type": "static"},
     "collider": {"ignores": ["toys"]}},
    {"id": 24, "name": "Ring", "position": [6, 0.5, 0], "rotation": [20, 0, 0], "shape": {"type": "torus"},
     "body": {"type": "dynamic"}, "collider": {"type": "hulls", "hulls": 2}},
    {"id": 25, "name": "Flap", "position": [-6, 4, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"}},
    {"id": 26, "name": "Pin", "type": "joint", "position": [-6.5, 4, 0], "joint": {"type": "hinge", "a": 25, "limited": true}},
    {"id": 27, "name": "Plunger", "position": [0, 3.5, 6], "shape": {"type": "sphere", "radius": 0.1}, "body": {"type": "dynamic"}},
    {"id": 28, "name": "Bore", "type": "joint", "position": [0, 3.5, 6], "rotation": [-90, 0, 0],
     "joint": {"type": "slider", "a": 27, "b": 15, "limited": true}},
    {"id": 29, "name": "Tray", "position": [6, 2, 6], "body": {"type": "static"}, "children": [30],
     "collider": {"groups": ["toys"]}},
    {"id": 30, "name": "Lid", "shape": {"type": "box", "size": [2, 0.2, 2]}},
    {"id": 31, "name": "Marble", "position": [6, 2.3, 6], "shape": {"type": "sphere", "radius": 0.2},
     "body": {"type": "dynamic", "velocity": [0.3, 0, 0]}},
    {"id": 32, "name": "Ghost", "position": [6.6, 2.3, 6.6], "shape": {"type": "sphere", "radius": 0.2},
     "body": {"type": "dynamic"}, "collider": {"ignores": ["toys"]}},
    {"id": 19, "name": "Flat", "type": "physics_root_2d", "children": [20]},
    {"id": 20, "name": "Disc", "shape": {"type": "sphere"}, "body": {"type": "dynamic", "dimensions": 2}},
    {"id": 21, "name": "Loose", "shape": {"type": "torus"}, "body": {"type": "dynamic"}})";

/// Something that feels each attribute of a joint, and of a vehicle.
Scene mechanisms() {
    std::string nodes;
    int id = 0;
    const auto add = [&](std::string_view joint, std::string_view body = "") {
        id += 2;
        nodes += fmt::format(R"({{"id": {0}, "name": "Body{0}", "position": [{0}, 0, 0], "shape": {{"type": "box"}},
            "body": {{"type": "dynamic", "velocity": [1, 1, 1], "angular_velocity": [40, 50, 60]{3}}}}},
            {{"id": {1}, "name": "Joint{1}", "type": "joint", "position": [{0}.3, 0.2, 0.1], "rotation": [50, 0, 0],
             "joint": {{"a": {0}, {2}}}}},)",
                             id, id + 1, joint, body);
    };
    add(R"("type": "hinge", "limited": true, "min_angle": -20, "max_angle": 20, "turn_stiffness": 0.01)");
    add(R"("type": "hinge", "limited": true, "motor": true, "max_angle": 20, "motor_torque": 10)");
    add(R"("type": "hinge", "servo": true, "target_angle": 30, "motor_torque": 5)");
    add(R"("type": "slider", "limited": true, "motor": true)");
    add(R"("type": "slider", "servo": true, "target_travel": 1, "motor_force": 20)");
    add(R"("type": "slider", "limited": true, "min_travel": -0.1, "max_travel": 0.1)");
    add(R"("type": "slider", "limited": true, "motor": true, "motor_speed": -1)");
    add(R"("type": "spring")");
    add(R"("type": "hinge", "follows": 3)");
    add(R"("type": "cone", "swing_limit": 20)");
    add(R"("type": "distance")");
    add(R"("type": "custom", "along_x": "limited", "along_y": "limited", "about_x": "limited", "about_z": "limited",
        "min_offsets": [-0.1, -0.1, -0.1], "max_offsets": [0.1, 0.1, 0.1], "min_angles": [-5, -5, -5], "max_angles": [5, 5, 5])");
    add(R"("type": "custom", "along_x": "servo", "along_y": "motor", "about_x": "servo", "about_y": "motor",
        "motor_forces": [9, 9, 9], "motor_torques": [2, 2, 2])");
    add(R"("type": "fixed", "start_offset": [0, 0.01, 0])",
        R"(, "vehicle": true}, "vehicle": {"throttle": 0.5, "steer": 9, "brake": 0.5)");
    add(R"("type": "wheel", "b": 28, "throttled": true, "motor_torque": 1, "steer_share": 1, "brake_torque": 0.1)");
    add(R"("type": "point", "b": 99)");
    return sceneOf(
        nodes +
            R"({"id": 99, "name": "Clock", "position": [32, -1, 0], "shape": {"type": "box"}, "body": {"type": "static"}})",
        R"("settings": {"physics_hz": 30})");
}

bool isOfMechanisms(const AttributeInfo& attribute) {
    return attribute.name.starts_with("joint.") || attribute.name.find("vehicle") != std::string_view::npos;
}

/// Makes the world depend on what it otherwise would not, without naming the attributes of the trigger.
const std::string meddling = R"(
    Script.Parameters = {speed = 1}
    function Script.Start(self)
        GameObject.Find("Fan"):Collider():SetTrigger(true)
        GameObject.Find("Leaf"):RigidBody():SetKinematic(true)
    end
    function Script.Update(self)
        self.object:SetPosition(Vector3.new(0, 3 + self.speed * Time.time, 6))
        if Time.step == 3 then GameObject.Find("Leaf"):RigidBody():SetKinematic(false) end
        if Time.step ~= 20 then return end
        for _, child in ipairs(self.object:Parent():Children()) do
            local body, collider = child:RigidBody(), child:Collider()
            print(child:Path(), child:Position(), child:Get("visible"), body and body:GetMass(),
                  body and body:GetCenterOfMass(), collider and collider:GetLayer(), collider and collider:IsTrigger())
        end
        print(#Physics.SphereTestAll(Vector3.new(0, 0, 0), 6, 1))
    end)";

Scene works() {
    return sceneOf(worksNodes,
                   R"("settings": {"physics_hz": 30, "solver_iterations": 4, "ignored_layer_pairs": [[0, 1]]},
 "materials": [{"id": 1}])");
}

/// All that is recorded of each world.
Digest recordOf(Scripted& played) {
    Hasher hasher;
    hasher.addText(played.failure(runLength));
    for (const PlayedWorld& world : played.playback().worlds) {
        if (!world.run)
            continue;
        while (!world.isSettledAt(runLength))
            world.run->advance();
        const Recording& recording = world.run->recording();
        const std::int64_t last = std::min(world.def->firstStepFrom(runLength), recording.lastStep());
        for (std::int64_t step = 0; step <= last; ++step)
            for (const auto frame = recording.frame(step); const auto& state : *frame)
                if (state)
                    hasher.add(state->pose, state->velocity, state->angularVelocity, state->sleeping, state->grounded);
        for (const Event& event : recording.events(0, last))
            hasher.add(event.step, event.type, event.a, event.b);
        for (const RecordedStep& recorded : recording.steps(0, last))
            for (const LogEntry& entry : recorded.scripts ? recorded.scripts->log : std::vector<LogEntry>())
                hasher.addText(entry.text);
    }
    return hasher.digest();
}

template <class T>
SharedArray<T> withFirstDoubled(const SharedArray<T>& list) {
    std::vector<T> items(list.begin(), list.end());
    if (!items.empty())
        items.front() += items.front() + T(1);
    return SharedArray<T>(std::move(items));
}

/// The attribute may refuse some of them.
std::vector<Value> otherValues(const AttributeInfo& attribute, const Value& value) {
    const auto& [least, most] = attribute.range;
    if (const auto* flag = std::get_if<bool>(&value))
        return {!*flag};
    if (const auto* whole = std::get_if<std::int64_t>(&value))
        return {*whole + 1, std::max(*whole, std::int64_t{-1}) - 1, std::int64_t{1}, std::int64_t{16}};
    if (const auto* number = std::get_if<double>(&value))
        return {std::clamp(*number == 0          ? 0.5
                           : std::isinf(*number) ? 1
                                                 : *number / 50,
                           least, most),
                std::min(*number + 1, most)};
    if (const auto* vector = std::get_if<Vec3>(&value))
        return {*vector + Vec3(0.3, 0.4, attribute.columns == 3 ? 0.2 : 0), *vector / 2.0};
    if (attribute.type == ValueType::TextList)
        return {std::string("toys")};
    if (const auto* text = std::get_if<std::string>(&value))
        return {&attribute == &attr::scriptSource ? *text + " print(1)" : "builtin", std::string(R"({"speed": 2})")};
    if (&attribute == &attr::bodyInertia)
        return {Numbers(std::vector<double>{1, 2, 2, 0, 0, 0})};
    if (const auto* points = std::get_if<Points>(&value))
        return {withFirstDoubled(*points)};
    if (const auto* quads = std::get_if<Quads>(&value))
        return {withFirstDoubled(*quads)};
    if (const auto* triangles = std::get_if<Triangles>(&value))
        return {withFirstDoubled(*triangles)};
    if (const auto* rows = std::get_if<Integers>(&value))
        return {rows->empty() ? Integers(std::vector<std::int64_t>(attribute.columns, 0)) : withFirstDoubled(*rows)};
    return {};
}

/// The attribute changed on each entity that can have it, and keyed there to change after the first checkpoint.
std::map<std::string, Scene> editsOf(const Scene& scene, const AttributeInfo& attribute) {
    std::map<std::string, Scene> edits;
    const auto edit = [&](const std::string& name, const Entity& entity, Owner owner, const auto& set) {
        const Value& now = entity.attributes.value(attribute);
        if (!attribute.owners.contains(owner))
            return;
        for (const Value& value : otherValues(attribute, now))
            if (const Result<Scene> edited = set(value); edited && value != now)
                return static_cast<void>(edits.emplace(name, *edited));
    };
    edit("the settings", scene.settings(), Owner::Settings,
         [&](const Value& value) { return setSetting(scene, attribute, value); });
    scene.materials().forEach([&](const Material& material) {
        edit("the material", material, Owner::Material,
             [&](const Value& value) { return setAttribute(scene, material.id, attribute, value); });
    });
    scene.nodes().forEach([&](const Node& node) {
        if (isOfMechanisms(attribute) && attribute.appliesTo && !attribute.appliesTo(node))
            return; // There are too many to try where they mean nothing.
        edit(node.name, node, node.owner(),
             [&](const Value& value) { return setAttribute(scene, node.id, attribute, value); });
        if (attribute.animatable)
            edit(node.name + " by keys", node, node.owner(), [&](const Value& value) {
                const Value& now = node.attributes.value(attribute);
                return setTrack(scene, node.id, attribute, {{1.05, attribute.isUnset(now) ? 0.0 : now}, {1.15, value}});
            });
    });
    return edits;
}

} // namespace

class StalenessTest : public QObject {
    Q_OBJECT

    static void checkEdits(const Scene& scene, bool ofMechanisms) {
        const std::set<std::string_view> physical{"Body",       "Collider", "Joint", "Axes",   "Drive",
                                                  "Resistance", "Vehicle",  "Push",  "Physics"};
        Scripted cached(scene);
        QCOMPARE(cached.failure(runLength), "");
        const Digest original = recordOf(cached);
        std::vector<std::string_view> unfelt;
        for (const AttributeInfo* attribute : attributeTable()) {
            if (isOfMechanisms(*attribute) != ofMechanisms)
                continue;
            bool isFelt = false;
            for (const auto& [name, edited] : editsOf(scene, *attribute)) {
                cached.load(scene);
                cached.load(edited);
                Scripted fresh(edited);
                const Digest expected = recordOf(fresh);
                QVERIFY2(recordOf(cached) == expected, fmt::format("{} of {}", attribute->name, name).c_str());
                isFelt |= expected != original;
            }
            if (!isFelt && physical.contains(attribute->section))
                unfelt.push_back(attribute->name);
        }
        QCOMPARE(fmt::to_string(fmt::join(unfelt, " ")), ""); // Or else the scene would prove nothing about them.
    }

private slots:
    void noEditLeavesAStaleRecording() {
        checkEdits(works(), false);
        checkEdits(mechanisms(), true);
    }

    void norDoesOneWithScripts() {
        checkEdits(withScript(with(works(), "/Lab/Fan:collider.trigger=false"), "/Lab/Lift", meddling), false);
        checkEdits(withScript(mechanisms(), "/Clock", "function Script.Update(self) end"), true);
    }

    void aPathCountsNamesakesOfOtherWorlds() {
        const auto scene = [](std::string_view children) {
            return sceneOf(fmt::format(R"json({{"id": 1, "name": "Twin", "type": "physics_root"}},
                {{"id": 2, "name": "Twin", "script": {{"source": "function Script.Start(self) print(self.object) end"}}}},
                {{"id": 3, "name": "Pair", "children": [{}]}})json",
                                       children));
        };
        Scripted played(scene("1, 2"));
        QCOMPARE(played.printed(), "/Pair/Twin[2]");
        played.load(scene("2, 1"));
        QCOMPARE(played.printed(), "/Pair/Twin");
    }
};

ORRERY_SUITE(StalenessTest)

} // namespace orrery::test

#include "staleness_test.moc"
