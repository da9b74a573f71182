#include "engine/io/scene_files.h"
#include "engine/physics/zero_direction.h"
#include "engine/playback/queries/query.h"
#include "engine/recording/contact_replay.h"
#include "engine/scene/attributes/settings.h"
#include "engine/world/scripts/script_step.h"
#include "engine/world/scripts/scripted_world.h"
#include "tests/script/scripted.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/suite.h"

#include <QProcess>

#include <numbers>

namespace orrery::test {

class BehavioursTest : public QObject {
    Q_OBJECT

    /// `/Ball`, of 2 kg, 10 m above the floor.
    static Scene ball(const std::string& source, std::string_view gravity = "0,0,0") {
        const Scene scene = sceneOf(floorNode + R"(, {"id": 1, "name": "Ball", "position": [0, 10, 0],
            "shape": {"type": "sphere"}, "body": {"type": "dynamic", "mass": 2}})");
        return withScript(with(scene, fmt::format("/:gravity={}", gravity)), "/Ball", source);
    }

    static std::string atStart(const std::string& statements) {
        return "function Script.Start(self) local rb = self.object:RigidBody() " + statements + " end";
    }

    /// From the top: a trigger, a character, boxes on layers 31 and 0, and terrain. `/Eye` runs the statements.
    static Scene tower(const std::string& statements) {
        return withScript(
            sceneOf(R"(
            {"id": 1, "name": "Gate", "position": [0, 10, 0], "shape": {"type": "box"}, "body": {"type": "static"},
             "collider": {"trigger": true}},
            {"id": 2, "name": "Hero", "position": [0, 8, 0], "shape": {"type": "sphere"}, "body": {"type": "character"}},
            {"id": 3, "name": "High", "position": [0, 4, 0], "shape": {"type": "box"}, "body": {"type": "static"},
             "collider": {"layer": 31}},
            {"id": 4, "name": "Low", "position": [0, 2, 0], "shape": {"type": "box"}, "body": {"type": "static"}},
            {"id": 5, "name": "Ground", "type": "terrain", "terrain": {"fill": [[-4, -2, -4, 4, 0, 4]]}},
            {"id": 6, "name": "Eye"})"),
            "/Eye", R"(local V, Q, top, down = Vector3.new, Quaternion.identity, Vector3.new(0.1, 12, 0.1), Vector3.down
            local function show(hit) return hit and ("%s@%.2f"):format(hit.gameObject, hit.distance) end
            local function list(items) local t = {} for i, item in ipairs(items) do
                t[i] = type(item) == "table" and show(item) or item:Name() end return "[" .. table.concat(t, ",") .. "]" end
            )" + statements);
    }

    static std::string inTower(const std::string& statements) { return Scripted(tower(statements)).printed(); }

private slots:
    void eachForceModeLastsOneStep() {
        for (const auto& [mode, speed] : std::map<std::string, double>{
                 {"'Impulse'", 6}, {"'VelocityChange'", 12}, {"'Force'", 0.05}, {"'Acceleration'", 0.1}, {"nil", 0.05}})
            VERIFY_NEAR(
                Scripted(ball(atStart("rb:AddForce(Vector3.new(12, 0, 0), " + mode + ")"))).velocity("/Ball", 0.25),
                Vec3(speed, 0, 0), 1e-9);
        for (const std::string mode : {"1", "'impulse'", "true"})
            VERIFY_MENTIONS(Scripted(ball(atStart("rb:AddForce(Vector3.up, " + mode + ")"))).failure(),
                            R"(use "Force", "Impulse", "VelocityChange" or "Acceleration")");
        VERIFY_MENTIONS(Scripted(ball(atStart("rb:AddForce(Vector3.up, ForceMode.Impulse)"))).failure(),
                        "nil value (global 'ForceMode')");
    }

    void torquesAndOffCentreForcesTurnABody() {
        const auto spinAfter = [](const std::string& statement) {
            Scripted played(ball(atStart(statement)));
            return played.at(0.1).stateOf(played.occurrence("/Ball"))->angularVelocity;
        };
        VERIFY_NEAR(spinAfter("rb:AddTorque(Vector3.up, 'Impulse')"), Vec3(0, 5, 0), 1e-6);
        VERIFY_NEAR(spinAfter("rb:AddTorque(Vector3.up * 180, 'VelocityChange')"), Vec3(0, std::numbers::pi, 0), 1e-6);
        VERIFY_NEAR(spinAfter("rb:AddForceAtPosition(Vector3.right, Vector3.up * 10.5, 'Impulse')"), Vec3(0, 0, -2.5),
                    1e-6);
    }

    void castsMergeTerrainWhoseOwnerIsADeadHandle() {
        QCOMPARE(
            inTower(
                "print(list(Physics.RaycastAll(top, down, -1)), list(Physics.LinecastAll(top, V(0.1, 1, 0.1), 1)))"),
            "[/High@7.50,/Low@9.50,dead GameObject@12.00] [/Low@9.50]");
        QCOMPARE(
            inTower(
                "print(show(Physics.Raycast(top, down, 1 << 31)), Physics.Raycast(top, down, 1, 9), "
                "show(Physics.Linecast(top, V(0.1, 0, 0.1), 0xFFFFFFFF)), list(Physics.RaycastAll(top, -down, -1)))"),
            "/High@7.50 nil /High@7.50 []");
        QCOMPARE(inTower("local hit = Physics.Raycast(V(2, 3, 2), down, -1) "
                         "print(hit.point, hit.normal, type(hit.gameObject), GameObject.Exists(hit.gameObject))"),
                 "(2, 0, 2) (0, 1, 0) userdata false");
        VERIFY_MENTIONS(inTower("Physics.Raycast(V(2, 3, 2), down, -1).gameObject:Path()"), "terrain has no owner");
        QCOMPARE(
            inTower("for _, x in ipairs {0, 2.5} do local from = V(x, 12, 0) print("
                    "show(Physics.SphereCast(from, 0.25, down, 99, -1)), "
                    "show(Physics.CapsuleCast(from, Q, 0.25, 0.5, down, 99, -1)), "
                    "show(Physics.BoxCast(from, Q, V(0.5, 1, 0.5), down, 99, -1))) end"),
            "/High@7.25 /High@6.75 /High@6.50 | dead GameObject@11.75 dead GameObject@11.25 dead GameObject@11.00");
    }

    void aRayReachesTenThousandMetresUnlessToldOtherwise() {
        QCOMPARE(
            inTower("for _, y in ipairs {9999, 10001} do local from = V(2, y, 2) print(Physics.Raycast(from, down, 1) "
                    "~= nil, #Physics.RaycastAll(from, down, 1), #Physics.RaycastAll(from, down, 1, math.huge)) end"),
            "true 1 1 | false 0 1");
        QCOMPARE(inTower("print(Physics.Raycast(top, Vector3.zero, 1))"), "nil");
        VERIFY_MENTIONS(inTower("Physics.Raycast(top, down)"), "bad argument #3 to 'Raycast'");
    }

    void aCastThatGoesNowhereIsALoggedMiss() {
        Scripted played(tower(R"(local still = Vector3.zero
            print(Physics.Raycast(top, still, -1), #Physics.RaycastAll(top, still, -1, 0), Physics.Linecast(top, top, -1),
                  Physics.SphereCast(top, 5, still, 1, -1), Physics.CapsuleCast(top, Q, 5, 1, still, 1, -1),
                  Physics.BoxCast(top, Q, V(5, 5, 5), still, 1, -1)))"));
        QCOMPARE(played.printed(), "nil 0 nil nil nil nil");
        QCOMPARE(std::ranges::count_if(
                     played.log(0.1),
                     [](const LogEntry& entry) { return entry.query && hasZeroDirection(entry.query->query); }),
                 6);
        VERIFY_MENTIONS(inTower("Physics.SphereCast(top, -1, Vector3.zero, 1, -1)"), "radius");
    }

    void overlapsSeeNeitherTerrainNorTriggersNorCharacters() {
        QCOMPARE(inTower("print(list(Physics.SphereTestAll(V(0, 4, 0), 20, -1)), list(Physics.OverlapBox(top, Q, V(20, "
                         "20, 20), 1)), "
                         "Physics.CheckSphere(V(0, 9, 0), 2, -1), Physics.CheckBox(V(0, -1, 0), Q, V(1, 1, 1), -1), "
                         "Physics.CheckSphere(V(0, 2, 0), 1, 1), Physics.CheckBox(V(0, 2, 0), Q, V(1, 1, 1), 1))"),
                 "[High,Low] [Low] false false true true");
    }

    void aColliderMadeATriggerLeavesEveryQueryAlsoWhenScrubbing() {
        Scripted played(tower(R"(function Script.Update(self)
            if Time.step == 60 then GameObject.Find("High"):Collider():SetTrigger(true) end
            if Time.step == 59 or Time.step == 60 then print(show(Physics.Raycast(V(0, 5, 0), down, -1))) end end)"));
        QCOMPARE(played.printed(1), "/High@0.50 | /Low@2.50");
        for (const auto& [time, path] : {std::pair(0.4, "/High"), {0.6, "/Low"}})
            QCOMPARE(played.pathOf(must(runQuery(played.at(time), {.origin = {0, 5, 0}})).hits.at(0).target), path);
    }

    void theLayerMatrixChangesAtStartUpOnly() {
        QCOMPARE(
            inTower("Physics.IgnoreLayerCollision(1, 2, true) Physics.IgnoreLayerCollision(1, 32, false) "
                    "local get = Physics.GetIgnoreLayerCollision print(get(2, 1), get(1, 3), get(1, 32), get(-1, 0))"),
            "true false true true");
        Scripted through(ball(atStart("Physics.IgnoreLayerCollision(0, 0, true)"), "0,-9.81,0"));
        VERIFY_NEAR(through.position("/Ball", 3).y, 10 - 9.81 * 4.5, 0.2);
        VERIFY_MENTIONS(
            Scripted(ball("function Script.Update() Physics.IgnoreLayerCollision(0, Time.step, true) end")).failure(),
            "only at start-up");
        QCOMPARE(inTower("for a = 0, 31 do for b = a, 31 do Physics.IgnoreLayerCollision(a, b, true) end end "
                         "function Script.Update() print(Physics.GetIgnoreLayerCollision(31, 30)) end"),
                 "true");
    }

    void aScriptRunsOncePerPathInItsOwnWorldAndFrame() {
        Scripted played(withScript(sceneOf(twoWorldNodes), "/Moon/Ball", R"(count = (count or 0) + 1
            function Script.Start(self)
                print(count, self.object:Path(), self.object:WorldPosition())
                print(GameObject.Find("Floor"), GameObject.Find("/Earth/Floor"), self.object:Parent():Get("gravity").y,
                      #self.object:Parent():Children(), #Physics.SphereTestAll(Vector3.zero, 999, -1))
            end)"));
        QCOMPARE(played.printed(0.1, 1), "1 /Earth/Ball 0.0 10.0 0.0 | /Earth/Floor /Earth/Floor -9.81 2 2");
        QCOMPARE(played.printed(0.1, 2), "1 /Moon/Ball 0.0 10.0 0.0 | /Moon/Floor nil -1.62 2 2");
    }

    void startAndUpdateFollowTheLifespanAndParametersFillSelf() {
        Scene scene = ball(R"(Script.Parameters = {speed = 1, way = Vector3.up, tag = "a"}
            function Script.Start(self) print("start", Time.time, self.speed, self.way, self.tag, self.list[2]) end
            function Script.Update(self, dt) print(Time.time, dt) end)");
        for (const char* edit : {"/:physics_hz=4", "/Ball:spawn=0.5", "/Ball:despawn=1",
                                 R"(/Ball:script.parameters={"speed": 3, "way": [1, 0, 0], "list": [4, 5, 6]})"})
            scene = with(scene, edit);
        QCOMPARE(Scripted(scene).printed(2), "start 0.5 3 (1, 0, 0) a 5 | 0.5 0.25 | 0.75 0.25");
    }

    void callbacksReportCollisionsAndTriggers() {
        Scene scene = sceneOf(floorNode + R"(,
            {"id": 1, "name": "Ball", "position": [0, 5.405, 0], "shape": {"type": "sphere"}, "body": {"type": "dynamic"}},
            {"id": 2, "name": "Gate", "position": [0, 3, 0], "shape": {"type": "box"}, "body": {"type": "static"},
             "collider": {"trigger": true}})");
        scene = withScript(scene, "/Gate", R"(function Script.OnTriggerEnter(self, other) print("gate", other) end)");
        scene = withScript(scene, "/Ball", R"(
            function Script.OnTriggerExit(self, other) print("left", other) end
            function Script.OnCollisionExit(self, other) print("off", other) end
            function Script.OnCollisionEnter(self, other, contact)
                print(("%.1f %s %.1f %.0f"):format(Time.time, other, contact.normal.y, contact.point.y + 0.1))
                self.object:SetPosition(Vector3.new(9, 20, 0))
            end)");
        QCOMPARE(Scripted(scene).printed(1.5), "gate /Ball | left /Gate | 1.0 /Floor 1.0 0 | off /Floor");
    }

    void aHandleToSomethingGoneIsDead() {
        Scripted played(ball(R"(function Script.Update(self)
            self.floor = self.floor or GameObject.Find("/Floor")
            self.collider = self.collider or self.floor:Collider()
            if Time.step == 12 then
                self.floor:Destroy()
                print(self.floor:Exists(), GameObject.Find("/Floor"), pcall(self.collider.GetLayer, self.collider))
            end end)",
                             "0,-9.81,0"));
        VERIFY_MENTIONS(played.printed(1), "false nil false Ball:6: this GameObject is dead: /Floor is gone");
        QVERIFY(played.at(0.1).tableau.appearances[played.occurrence("/Floor")].exists);
        QVERIFY(!played.at(0.2).tableau.appearances[played.occurrence("/Floor")].exists);
        QVERIFY(played.position("/Ball", 3).y < -30);
    }

    void scriptsMoveHoldAndPaintThingsInTheRecordingAlone() {
        const Scene scene = ball(R"(function Script.Update(self)
            GameObject.Find("Floor"):Set("position", Vector3.new(0, Time.time - 0.5, 0))
            self.object:RigidBody():SetKinematic(Time.time < 1.5)
            if Time.time >= 1 then self.object:Set("color", {1, 0, 0}) end end)",
                                 "0,-9.81,0");
        Scripted played(scene);
        const std::size_t ball = played.occurrence("/Ball");
        VERIFY_NEAR(played.position("/Ball", 1.4), Vec3(0, 10, 0), 1e-9);
        VERIFY_NEAR(played.position("/Ball", 5).y, 5.5, 0.03);
        VERIFY_NEAR(played.position("/Floor", 5).y, 4.5, 0.01);
        QVERIFY(played.at(2).tableau.appearances[ball].tint == Vec4f(1, 0, 0, 1));
        QVERIFY(played.at(0.5).tableau.appearances[ball].tint == Vec4f(1));
        QVERIFY(played.playback().scene().node(NodeId{1}) == scene.node(NodeId{1}));

        const PlayedWorld& world = played.playback().worlds[0];
        const auto contacts = ContactReplay(world.def).at(world.run->recording(), 590);
        QCOMPARE(static_cast<float>(120 * contacts.at(0).impulse), played.at(590 / 120.0).stateOf(ball)->contactForce);
        VERIFY_MENTIONS(Scripted(withScript(scene, "/Ball", atStart("self.object:Set('shape.radius', 2)"))).failure(),
                        "cannot set shape.radius; it can set position");
    }

    void aCharacterWalksAndJumpsAsItsScriptSays() {
        Scene scene = ball(R"(function Script.Update(self) local hero = self.object:Character()
            hero:Move(Vector3.new(1, hero:IsGrounded() and Time.time > 2 and 4.905 or 0, 0)) end)",
                           "0,-9.81,0");
        Scripted played(with(with(scene, "/Ball:body.type=character"), "/Ball:position=0,0.5,0"));
        VERIFY_NEAR(played.position("/Ball", 2), Vec3(2, 0.5, 0), 0.03);
        VERIFY_NEAR(played.position("/Ball", 2.5), Vec3(2.5, 0.5 + 1.226, 0), 0.06);
    }

    void anErrorStopsItsOwnWorldAndNamesNodeLineAndTime() {
        Scripted played(withScript(sceneOf(twoWorldNodes), "/Moon/Ball", R"(function Script.Update(self)
            if Time.time >= 0.5 and self.object:Path() == "/Moon/Ball" then
                print("last words")
                self.object:Get("body.mas")
            end end)"));
        QCOMPARE(played.printed(1, 2),
                 "last words | world /Moon stopped after 0.5 s in the script of /Moon/Ball, line 4: "
                 "there is no attribute \"body.mas\" here; there is body.mass, body.mass_offset, body.mass_origin");
        QCOMPARE(played.playback().worlds[1].recordedUntil(), 1.0);
        QVERIFY(played.at(0.5).isReady());
        VERIFY_MENTIONS(Scripted(ball("\nx = = 1")).failure(), "script of /Ball, line 2: unexpected symbol");
    }

    void whatScriptsReadCountsAmongTheInputsAndTheRestDoesNot() {
        const Scene scene = ball(atStart("print(self.object:Get('opacity'))"));
        const auto keyOf = [](const Scene& of) { return Scripted(of).playback().worlds[0].key; };
        QVERIFY(keyOf(with(scene, "/Ball:color=1,0,0")) == keyOf(scene));
        for (const char* edit : {"/Ball:opacity=0.5", "/Floor:name=Slab", "/Ball:script.parameters={}"})
            QVERIFY2(keyOf(with(scene, edit)) != keyOf(scene), edit);
        VERIFY_MENTIONS(Scripted(ball(atStart("self.object:Get('col' .. 'or')"))).failure(),
                        "write \"color\" out in full");
    }

    void everyQueryIsLoggedWithItsLineAndWhatItSkipped() {
        Scripted played(tower("\nPhysics.Raycast(top, down, 1, 9)"));
        const std::vector<LogEntry> log = played.log(0.1);
        QCOMPARE(log.size(), 1U);
        QCOMPARE(log[0].line, 6);
        std::string skipped;
        for (const Skipped& row : log[0].query->result.skipped)
            skipped += fmt::format("{} {}; ", played.pathOf(played.playback().worlds[0].members[row.target]),
                                   nameOf(row.reason));
        QVERIFY2(skipped.starts_with("/Gate trigger; /Hero character; /High layer_mask; /Low too_far; "),
                 skipped.c_str());
    }

    void aScriptCanBeAModuleAndItsFunctionsAreMethods() {
        const std::string module = R"(local Walker = {Parameters = {pace = 2}}
            function Walker:twice() return 2 * self.pace end
            function Walker:Start() print(self:twice(), "at " .. self.object) end
            return Walker)";
        QCOMPARE(Scripted(ball(module)).printed(), "4 at /Ball");
        QCOMPARE(outlineOf(module).parameters.dump(), R"({"pace":2})");
        QCOMPARE(Scripted(ball(atStart("print(rb, rb == self.object:RigidBody())"))).printed(),
                 "RigidBody of /Ball true");
    }

    void commonSlipsAreNamed() {
        const std::map<std::string, std::string> slips{
            {"function Update() end", "Update is never called; name it Script.Update"},
            {"function Script.start() end", "Script.start is never called; name it Script.Start"},
            {"Script.Update = 5", "Script.Update is a number, not a function"},
            {atStart("self.object.position = Vector3.up"), "use object:Set"},
            {atStart("rb.velocity = Vector3.up"), "a RigidBody has no fields"},
            {atStart("rb:SetVelocity(Vector3.zero / 0)"), "not finite"},
            {"\nlocal function deep() return 1 + deep() end deep()", "/Ball, line 2: "},
        };
        for (const auto& [source, words] : slips)
            VERIFY_MENTIONS(Scripted(ball(source)).failure(), words);
        VERIFY_MENTIONS(inTower("GameObject.Find('Ground'):RigidBody():SetMass(2)"), "does not apply to /Ground");
    }

    void aBodyIsHeldPlacedAndReleasedInOneStep() {
        Scripted played(ball(R"(function Script.Update(self) if Time.step == 5 then
            local rb = self.object:RigidBody()
            rb:SetKinematic(true) self.object:SetPosition(Vector3.new(3, 4, 0)) print(self.object:Position())
            rb:SetKinematic(false) end end)"));
        QCOMPARE(played.printed(0.1), "(3, 4, 0)");
        VERIFY_NEAR(played.position("/Ball", 0.5), Vec3(3, 4, 0), 1e-9);
    }

    void aStaticBodyThatIsPlacedAtTheStartFlingsNothing() {
        const Scene scene = ball(atStart("GameObject.Find('Floor'):SetPosition(Vector3.new(0, 9, 0))"), "0,-9.81,0");
        VERIFY_NEAR(Scripted(scene).position("/Ball", 0.5), Vec3(0, 10, 0), 0.01);
    }

    void scriptsOfJointsAndLooseNodesRunWithTwoDimensionalBodies() {
        Scene scene = sceneOf(R"(
            {"id": 1, "name": "Disc", "shape": {"type": "sphere"}, "body": {"type": "dynamic", "dimensions": 2}},
            {"id": 2, "name": "Nail", "type": "joint", "joint": {"a": 1, "break_force": 1}},
            {"id": 3, "name": "Rules"})");
        scene = withScript(scene, "/Nail", "function Script.OnJointBreak() print('broke') end");
        scene = withScript(scene, "/Rules", "print(GameObject.Find('Disc'))");
        QCOMPARE(Scripted(scene).printed(0.1, 1), "/Disc | broke");
    }

    void twoProcessesGiveTheSameBits() {
        const ScratchFolder scratch;
        const Scene scene = ball(R"(function Script.Update(self)
            local pushes, sum = {}, 0
            for i = 1, 20 do pushes[i % 2 == 0 and {} or "key" .. i] = math.random() end
            for key, push in pairs(pushes) do sum = sum / 2 + push + #tostring(key) end
            self.object:RigidBody():AddForce(Vector3.new(sum, 0, 0)) end)",
                                 "0,-9.81,0");
        must(saveScene(scene, scratch.path("scene.orrery")));
        const std::string hash = Scripted(scene).at(scene.settings().get(attr::duration)).hashOf(0).hex();
        QProcess process;
        process.start(QCoreApplication::applicationDirPath() + "/orrery",
                      {"simulate", scratch.path("scene.orrery"), "--json"});
        QVERIFY(process.waitForFinished(120'000));
        VERIFY_MENTIONS(process.readAllStandardOutput().toStdString(), hash);
    }

    void theLogIsBounded() {
        Scripted played(
            ball("local line = ('x'):rep(200000) function Script.Update() for i = 1, 10 do print(line) end end"));
        played.at(1);
        const Recording& recording = played.playback().worlds[0].run->recording();
        QVERIFY(recording.bytes() < ScriptedWorld::mostLogBytes + (1 << 20));
        QCOMPARE(recording.steps(120, 120).at(0).scripts->unlogged, 10U);
    }

    void aScriptSetsAndUnsetsACollidersFriction() {
        Scripted played(withScript(sceneOf(floorNode + R"(, {"id": 1, "name": "Sledge", "position": [0, 0.5, 0],
            "shape": {"type": "box"}, "material": 1, "body": {"type": "dynamic", "velocity": [3, 0, 0]}})",
                                           R"("materials": [{"id": 1, "friction": 0.02}])"),
                                   "/Sledge", R"(function Script.Update(self)
            local collider = self.object:Collider()
            if Time.step == 120 then self.object:Set("collider.friction", nil) end
            if Time.step > 0 then return end
            print(collider:GetFriction(), collider:GetRestitution(), collider:GetRollingFriction())
            collider:SetFriction(0)
            collider:SetRestitution(0.25)
            collider:SetRollingFriction(0.5)
            print(collider:GetFriction(), collider:GetRestitution(), collider:GetRollingFriction())
        end)"));
        QCOMPARE(played.printed(), "nil nil 0.0 | 0.0 0.25 0.5");
        VERIFY_NEAR(played.velocity("/Sledge", 1).x, 3, 0.01);
        VERIFY_NEAR(played.velocity("/Sledge", 2).x, 3 - 0.981, 0.03);
    }
};

ORRERY_SUITE(BehavioursTest)

} // namespace orrery::test

#include "behaviours_test.moc"
