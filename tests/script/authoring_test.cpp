#include "engine/io/files/files.h"
#include "engine/io/opening/opening.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/script.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/diff.h"
#include "tests/script/authored.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/suite.h"

namespace orrery::test {

class AuthoringTest : public QObject {
    Q_OBJECT

    static std::string keysOf(const Node& node, const AttributeInfo& attribute) {
        std::vector<std::string> keys;
        for (const Key& key : node.track(attribute)->keys)
            keys.push_back(fmt::format("{:g}={}", key.time, attribute.format(key.value)));
        return fmt::to_string(fmt::join(keys, " "));
    }

private slots:
    void aTableDescribesNodesAsTheFileDoes() {
        Authored lua;
        QCOMPARE(lua.run(R"(local rubber = Scene.AddMaterial {name = "Rubber", restitution = 0.7}
            local moon = Scene.Create {name = "Moon", type = "physics_root", gravity = {0, -1.62, 0}, children = {
                {name = "Ball", shape = {type = "sphere", radius = 2}, ["body.type"] = "dynamic", material = rubber}}}
            local hook = Scene.Create({name = "Hook", type = "joint", joint = {a = moon:Find("Ball")}}, moon)
            hook:Set("metadata", {tags = {"a", "b"}})
            Scene.Set("duration", 3)
            print(hook, hook:World(), hook:Get("joint.a") == moon:Children()[1]:Id(), hook:Get("metadata").tags[2],
                  Scene.GetMaterial(rubber, "restitution"), Scene.Get("duration"), #Scene.Roots()))"),
                 "/Moon/Hook /Moon true b 0.7 3.0 1");
        QCOMPARE(lua.node("/Moon/Ball").get(attr::shapeRadius), 2.0);
        QCOMPARE(lua.node("/Moon/Ball").get(attr::bodyType), BodyType::Dynamic);
    }

    void anErrorNamesItsLineAndRollsEverythingBack() {
        const Scene start = sceneOf(twoWorldNodes);
        const std::map<std::string, std::string> mistakes{
            {"Scene.Create {body = {mass = -1}}", "body.mass must be"},
            {"Scene.Create {children = {{colour = 1}}}", "no attribute \"colour\" here; there is color"},
            {"Scene.Create {type = 'blob'}", "unknown node type \"blob\""},
            {"Scene.Create {material = 7}", "no material has id 7"},
            {"made:Set('position', 'up')", "position must be three numbers"},
            {"made:SetName('')", "cannot be empty"},
            {"made:Key('shape.radius', 1, 2)", "cannot be keyed"},
            {"made:SetParent(made)", ""},
            {"Scene.Export('a.stl', nil, {units = 'mm'})", "can have only unit, up"},
            {"Scene.Export('a.stl', nil, {unit = 'furlong'})", "unit must be"},
            {"Scene.Export('a.stl', nil, {up = 'w'})", "up must be"},
            {R"(Scene.Export('a.lua\0.stl'))", "zero byte"},
            {"Scene.Reimport(nil, 'a.stl')", "which model"},
            {"Scene.Open('absent.orrery')", "absent.orrery"},
            {"GameObject.Find('/Moon/Ball'):RigidBody():AddForce(Vector3.up)", "only a node's script"},
            {"assert(1 > 2, 'too low')", "too low"},
            {"os.exit(0)", "use return"},
            {"x = = 1", "unexpected symbol"},
        };
        for (const auto& [line, words] : mistakes) {
            Authored lua(start);
            const std::string output = lua.run("made = Scene.Create {}\n" + line);
            QVERIFY2(output.starts_with("script:2: "), output.c_str());
            VERIFY_MENTIONS(output, words);
            QVERIFY(diff(start, *lua.scene).isEmpty());
            QCOMPARE(lua.run("Scene.Create {} print(GameObject.Exists(made))"), "false");
        }
    }

    void handlesFollowTheirNodesThroughTheHierarchy() {
        Authored lua(sceneOf(twoWorldNodes));
        QCOMPARE(lua.run(R"(cart = Scene.Create {name = "Cart", position = {1, 0, 0}, children = {{name = "Wheel"}}}
            wheel, moon = cart:Find("Wheel"), GameObject.Find("/Moon")
            cart:SetParent(moon) print(wheel, wheel:Position())
            other = cart:Link(GameObject.Find("/Earth")) print(other, other:Id() == cart:Id())
            other:MakeUnique() print(other:Id() == cart:Id(), Scene.Group(cart) == cart:Parent())
            Scene.Select {wheel, cart:Duplicate()})"),
                 "/Moon/Cart/Wheel (1, 0, 0) | /Earth/Cart true | false true");
        QCOMPARE(lua.run("print(#Scene.Selection()) GameObject.Find('/Moon/Ball'):Destroy() cart:Destroy() "
                         "print(wheel:Exists(), GameObject.Find('/Earth/Ball'), GameObject.Find('/Moon/Ball'))"),
                 "2 | false /Earth/Ball nil");
        VERIFY_MENTIONS(lua.run("wheel:Path()"), "dead");
        QCOMPARE(lua.selection.size(), 1U);
    }

    void pathsKeepUpWithEveryEdit() {
        QCOMPARE(Authored(sceneOf(twoWorldNodes)).run(R"(local moon = GameObject.Find("/Moon")
            local a, b = Scene.Create({name = "Ball"}, moon), Scene.Create({name = "a/b"}, moon)
            print(a, b, moon:Find("Ball[2]") == a, GameObject.Find(b:Path()) == b)
            print(moon:Find("Ball[3]"), moon:Find("Ball[0]"), moon:Find("Ball[x]"), GameObject.Find("/"))
            moon:Find("Ball"):SetName("Orb") print(a)
            b:SetName("Ball") print(b) a:Destroy() print(b)
            Physics.SetWorld("/Moon") Scene.Clear()
            print(Scene.Create {name = "New"} == GameObject.Find("New"), Physics.CheckSphere(Vector3.zero, 1, -1)))"),
                 "/Moon/Ball[2] /Moon/a\\/b true true | nil nil nil nil | /Moon/Ball | /Moon/Ball[2] | /Moon/Ball | "
                 "true false");
    }

    /// Each time that the draft is frozen, which goes through the whole scene, the counters advance.
    void aLongBuildIsCheckedOnce() {
        Authored lua;
        QCOMPARE(lua.run(R"(local group = Scene.Create {}
            for i = 1, 500 do
                local made = Scene.Create({material = Scene.AddMaterial {name = "Paint"}}, group)
                assert(GameObject.Find(made:Path()) == made)
                group:Key("opacity", i, 1 / i)
            end
            print(Scene.Current():TopologyVersion(), #group:Keys("opacity")))"),
                 "1 500");
        QCOMPARE(lua.scene->materialOf(lua.node("/mob/mob[500]")).name, "Paint 500");
    }

    void blocksRunStepsInTurnTogetherOrStaggered() {
        Authored lua;
        QCOMPARE(
            lua.run(R"(local a, b, c = Scene.Create {name = "A"}, Scene.Create {name = "B"}, Scene.Create {name = "C"}
            print(Timeline.Sequence(function()
                a:Animate("opacity", 0, 1, "smooth")
                Timeline.Together(function()
                    b:Animate("opacity", 0.5, 3)
                    Timeline.Sequence(function() Timeline.Wait(1) c:Animate("opacity", 0, 1) end)
                end)
                Timeline.Stagger(4, function() for _, each in ipairs {a, b, c} do each:Animate("opacity", 1, 1) end end)
            end), a:Keys("opacity")[1].ease)
            a:Animate("visible", false, 0))"),
            "13.0 smooth");
        QCOMPARE(keysOf(lua.node("/A"), attr::opacity), "0=1 1=0 4=0 5=1");
        QCOMPARE(keysOf(lua.node("/B"), attr::opacity), "1=1 4=0.5 8=0.5 9=1");
        QCOMPARE(keysOf(lua.node("/C"), attr::opacity), "2=1 3=0 12=0 13=1");
        QCOMPARE(keysOf(lua.node("/A"), attr::visible), "13=true 13=false");
        QCOMPARE(lua.scene->settings().get(attr::duration), 13.0);
        QCOMPARE(lua.run("local c = GameObject.Find('/C') c:RemoveKeys('opacity', 12) c:Key('opacity', 1, 0.25) "
                         "print(Timeline.Cursor())"),
                 "0.0");
        QCOMPARE(keysOf(lua.node("/C"), attr::opacity), "1=0.25 2=1 3=0 13=1");
    }

    void materializingNestsRefusesEditsAndIsAlwaysUndone() {
        Authored lua(sceneOf(twoWorldNodes));
        QCOMPARE(lua.run(R"(local ball = GameObject.Find("/Moon/Ball")
            local function show() print(("%.1f %.1f"):format(ball:Position().y, ball:RigidBody():GetVelocity().y)) end
            print(Timeline.Materialized(1, function()
                pcall(Timeline.Materialized, 2, function() show() error("stop") end)
                show()
                return select(2, pcall(ball.Set, ball, "opacity", 0.5))
            end))
            show())"),
                 "6.8 -3.2 | 9.2 -1.6 | script:6: the scene cannot be edited while it is materialized | 10.0 0.0");
    }

    void queriesAddressOneWorldAndExplainThemselves() {
        Authored lua(sceneOf(twoWorldNodes));
        QCOMPARE(lua.run(R"(local function cast() return Physics.Raycast(Vector3.new(200, 20, 0), Vector3.down, -1) end
            print(cast(), Physics.Explain()[1].reason, Physics.Explain()[1].gameObject)
            Physics.SetWorld("/Moon")
            print(cast().distance, Timeline.Materialized(9, function() return math.floor(cast().distance + 0.5) end), GameObject.Find("Ball")))"),
                 "nil other_world /Moon/Ball | 9.5 19 /Moon/Ball");
        VERIFY_MENTIONS(lua.run("Physics.SetWorld('/Mars')"), "unknown world");
    }

    void withoutASceneNoWorldIsWired() {
        const std::string source =
            "Physics.IgnoreLayerCollision(1, 2, true) print(Physics.GetIgnoreLayerCollision(1, 2), "
            "Physics.GetIgnoreLayerCollision(1, 32), Physics.Raycast(Vector3.up, Vector3.down, -1))";
        QCOMPARE(Authored().run(source), "false false nil");
        QCOMPARE(Authored(Scene()).run(source), "true true nil");
    }

    void aScriptSimulatesPushesAndBakes() {
        Authored lua(sceneOf(twoWorldNodes));
        QCOMPARE(lua.run(R"(local before = Physics.Simulate(3)
            local ball = GameObject.Find("/Earth/Ball")
            ball:Push(2, Vector3.right)
            local after, first = Physics.Simulate(3), Physics.Events(3)[1]
            print(before["/Moon"] == after["/Moon"], before["/Earth"] == after["/Earth"], first.type, first.b, #Physics.Problems(3))
            ball:MakeUnique() Scene.Set("duration", 3) ball:Bake()
            print(ball:Get("body.type"), #ball:Keys("position") > 2))"),
                 "true false contact_begin /Earth/Ball 0 | kinematic true");
    }

    void aNodeGivesItsChildrenParentsAndAttributes() {
        QCOMPARE(
            Authored().run(R"(local car = Scene.Create {name = "Car", children = {{name = "Door"}, {component = true}}}
            local door = car:Find("Door")
            door:Link(Scene.Create {name = "Van"})
            door:Animate("position", {4, 0, 0}, 2)
            print(#car:Children(), #car:Children(false), #car:Parents(), table.unpack(door:Parents()))
            print(door:Attributes().position, door:Attributes(1).position, door:Attributes().visible)
            Timeline.Materialized(2, function()
                print(Timeline.Materialized(nil, function() return door:Position() end), door:Attributes().position)
            end))"),
            "2 1 0 /Car /Van | (0, 0, 0) (2, 0, 0) true | (0, 0, 0) (4, 0, 0)");
    }

    void anUnknownBackendIsWarnedOfOnce() {
        const std::string output =
            Authored().run("Scene.Create {type = 'physics_root', backend = 'havoc'} Physics.Simulate(0)");
        VERIFY_MENTIONS(output, "unknown physics backend \"havoc\"");
        QCOMPARE(output.find(" | "), std::string::npos);
    }

    void filesAreWrittenAndReadBesideTheScript() {
        const ScratchFolder scratch;
        Authored lua(sceneOf(twoWorldNodes));
        lua.folder = scratch.path(".").toStdString();
        QCOMPARE(lua.run(R"(Scene.Export("two.orrery") Physics.ExportCsv("two.csv", 0.1)
            Scene.Clear() print(#Scene.Roots())
            print(Scene.Import("two.orrery", Scene.Create {name = "Both"}))
            Scene.Open("two.orrery") print(Scene.Roots()[2]))"),
                 "0 | /Both/Earth /Both/Moon | /Moon");
        QVERIFY(must(readFile(scratch.path("two.csv"))).contains("/Moon/Ball"));
    }

    void aScriptFollowsItsFileButOnlyALuaFile() {
        const ScratchFolder scratch;
        scratch.write("walk.lua", "print(2)");
        scratch.write("secret.txt", "secret");
        for (const auto& [file, source] :
             {std::pair("walk.lua", "print(2)"), {"secret.txt", "print(1)"}, {"gone.lua", "print(1)"}}) {
            const Scene saved = with(sceneOf(R"x({"id": 1, "name": "Mob", "script": {"source": "print(1)"}})x"),
                                     fmt::format("/Mob:script.file={}", file));
            must(saveScene(saved, scratch.path("scene.orrery")));
            const LoadedScene loaded = must(openScene(scratch.path("scene.orrery")));
            QCOMPARE(loaded.scene.node(NodeId{1}).get(attr::scriptSource), source);
            QCOMPARE(loaded.warnings.empty(), std::string_view(file) == "walk.lua");
        }
    }

    void aRunningScriptPublishesItsSceneAndCanBeCancelled() {
        std::size_t seen = 0;
        ScriptSession session({.publish = [&](const Scene& scene) { seen = scene.nodes().size(); },
                               .isCancelled = [&] { return seen > 0; }},
                              {.threads = 0});
        const auto outcome =
            session.run({.source = "Scene.Create {} while true do pcall(function() while true do end end) end"});
        QCOMPARE(seen, 1U);
        QVERIFY(outcome.failure && outcome.failure->isCancelled && outcome.scene.roots().empty());
    }

    void theConsoleShowsValuesAndCompletesNames() {
        Authored lua;
        QCOMPARE(lua.run("box = Scene.Create {name = 'Box'}", true), "");
        QCOMPARE(lua.run("1 + 1, box, {3, 'x', at = Vector3.up}", true), R"(2 /Box {3, "x", at = (0, 1, 0)})");
        using Names = std::vector<std::string>;
        QCOMPARE(lua.session.completions("x = Physics.Ray"), (Names{"Raycast", "RaycastAll"}));
        QCOMPARE(lua.session.completions("Timel"), Names{"Timeline"});
        QCOMPARE(lua.session.completions("box:Wor"), (Names{"World", "WorldPosition"}));
        QCOMPARE(lua.session.completions("box:RigidBody():AddTo"), Names{"AddTorque"});
    }
};

ORRERY_SUITE(AuthoringTest)

} // namespace orrery::test

#include "authoring_test.moc"
