#include "engine/authoring/posing/base.h"
#include "engine/authoring/posing/inverse_kinematics.h"
#include "engine/authoring/posing/poses.h"
#include "engine/script/authoring/scene_parts.h"
#include "engine/script/libraries.h"
#include "engine/trajectory/joint_names.h"
#include "engine/trajectory/trajectory_files.h"

#include <ranges>

namespace orrery::lua {
namespace {

std::vector<Mechanism> mechanismsIn(Call& call, SceneHost& host) {
    return mechanismsOf(call.must(host.moment())->tableau.timeline);
}

std::size_t occurrenceAt(Call& call, SceneHost& host, int index) {
    return call.must(host.moment())->playback->occurrences().find(host.pathAt(liveObjectAt(call, host, index)));
}

const Mechanism& mechanismAt(Call& call, SceneHost& host, std::span<const Mechanism> mechanisms, int index) {
    const Mechanism* found = mechanismAround(mechanisms, occurrenceAt(call, host, index));
    if (!found)
        call.raise("no joint holds {} or anything below it", host.pathOf(liveObjectAt(call, host, index)));
    return *found;
}

double timeOrStart(Call& call, int index) {
    return call.has(index) ? timeAt(call, index) : 0;
}

Handle jointHandle(SceneHost& host, const Mechanism& mechanism, std::size_t axis) {
    return host.handleOf(mechanism.timeline->occurrences().pathOf(mechanism.axes[axis].joint));
}

/// By name, or by path where a name is not enough.
void pushJointValues(Call& call, SceneHost& host, const Mechanism& mechanism, const JointValues& values, double time) {
    const JointNames names({&mechanism, 1}, nullptr);
    lua_newtable(call.state());
    for (const std::size_t axis : posableAxes(mechanism, time)) {
        const std::string& name = mechanism.jointOf(axis).name;
        call.give(names.find(name) ? name : host.pathOf(jointHandle(host, mechanism, axis)), values[axis]);
        lua_settable(call.state(), -3);
    }
}

int setJointValues(Call& call, SceneHost& host, const Mechanism& mechanism) {
    luaL_checktype(call.state(), 2, LUA_TTABLE);
    const double time = timeOrStart(call, 3);
    const JointNames names({&mechanism, 1}, nullptr);
    JointValues values = poseAt(mechanism, time);
    std::vector<std::size_t> axes;
    pushOrderedKeys(call, 2);
    call.forEachItem(call.count(), [&](int key, std::int64_t /*position*/) {
        if (lua_type(call.state(), key) != LUA_TSTRING)
            call.raise("the values must be by the joints' names, as in {{elbow = 30}}");
        const std::string name(call.text(key));
        axes.push_back(call.must(names.find(name)).axis);
        if (lua_getfield(call.state(), 2, name.c_str()) != LUA_TNUMBER ||
            !std::isfinite(lua_tonumber(call.state(), -1)))
            call.raise("the value for \"{}\" must be a number", name);
        values[axes.back()] = call.number(-1);
        lua_pop(call.state(), 1);
    });
    call.must(host.replace(setPose(mechanism, values, axes, {time})));
    return 0;
}

struct Solved {
    Reached reached;
    std::vector<std::size_t> axes;
    double time = 0;
};

/// The object may be a part of its link, such as a mark at the tip of a tool.
Solved solveFor(Call& call, SceneHost& host, const Mechanism& mechanism) {
    lua_settop(call.state(), 3);
    checkFields(call, 3, {"time", "point", "rotation"});
    const double time = timeOrStart(call, option(call, 3, "time"));
    const int point = option(call, 3, "point");
    const int rotation = option(call, 3, "rotation");
    const std::size_t object = occurrenceAt(call, host, 1);
    const std::size_t link = mechanism.linkAround(object);
    std::vector<std::size_t> axes = axesMoving(mechanism, link, time);
    if (axes.empty())
        call.raise("no hinge, wheel or slider moves {}", host.pathOf(liveObjectAt(call, host, 1)));

    const Tableau tableau = mechanism.timeline->at(time);
    const Placement& own = tableau.placements[object];
    const Pose& body = tableau.placements[mechanism.links[link].body].pose;
    LinkGoal goal{link, body.inverse().apply(own.apply(call.has(point) ? call.vector(point) : Vec3(0))),
                  call.vector(2)};
    if (call.has(rotation))
        goal.rotation = call.rotation(rotation) * conjugate(own.pose.rotation) * body.rotation;
    return {reachFor(Kinematics(mechanism, tableau), poseAt(mechanism, time), axes, goal, Search::Wide), axes, time};
}

int importTrajectoryFile(Call& call, SceneHost& host) {
    lua_settop(call.state(), 2);
    checkFields(call, 2, {"angles", "robot"});
    StatedAngles angles{.howToState = R"({angles = "deg"} or {angles = "rad"})"};
    if (const int stated = option(call, 2, "angles"); call.has(stated))
        angles.unit = call.must(readAngleUnit(std::string(call.text(stated))).map_error([](const Error& expected) {
            return Error{"angles must be " + expected.message};
        }));
    const std::vector<Mechanism> all = mechanismsIn(call, host);
    const int robot = option(call, 2, "robot");
    const std::span<const Mechanism> chosen =
        call.has(robot) ? std::span(&mechanismAt(call, host, all, robot), 1) : std::span(all);
    const QString path = host.files.pathOf(call.text(1));
    Warnings warnings;
    call.must(host.replace(importTrajectory(path, chosen, nullptr, angles, warnings, host.progress())));
    host.files.noteRead(path);
    for (const std::string& warning : warnings)
        host.print("warning: " + warning);
    return 0;
}

} // namespace

void openPosing(Call& call, SceneHost& host) {
    Vm& vm = call.vm();
    const auto define = [&](Entry entry, std::function<int(Call&, const Mechanism&)> function) {
        vm.define(std::move(entry), [&host, function = std::move(function)](Call& own) {
            const std::vector<Mechanism> all = mechanismsIn(own, host);
            return function(own, mechanismAt(own, host, all, 1));
        });
    };
    define({"Pose.Joints", "(robot: GameObject): GameObject[]",
            "The hinges, wheels, sliders and springs of the mechanism that the object is part of or holds, from its "
            "base outwards."},
           [&host](Call& own, const Mechanism& mechanism) {
               return own.giveList(std::views::iota(std::size_t{0}, mechanism.axes.size()),
                                   [&](std::size_t axis) { pushObject(own, jointHandle(host, mechanism, axis)); });
           });
    define({"Pose.Get", "(robot: GameObject, time?: number): table",
            "Degrees or metres by joint name: where they start, or their targets at a later time."},
           [&host](Call& own, const Mechanism& mechanism) {
               const double time = timeOrStart(own, 2);
               pushJointValues(own, host, mechanism, poseAt(mechanism, time), time);
               return 1;
           });
    define({"Pose.Set", "(robot: GameObject, values: table, time?: number)",
            "Poses the joints that the table names, within their limits: their start, or keyed servo targets at a "
            "later time."},
           [&host](Call& own, const Mechanism& mechanism) { return setJointValues(own, host, mechanism); });
    define({"Pose.Key", "(robot: GameObject, time: number)", "Keys the target of every joint as it is at that time."},
           [&host](Call& own, const Mechanism& mechanism) {
               const double time = timeAt(own, 2);
               own.must(host.replace(keyPose(mechanism, poseAt(mechanism, time), time)));
               return 0;
           });
    define({"Pose.Solve", "(link: GameObject, position: Vector3, options?: table): table, number, number",
            "Joint values that bring the link there, and the metres and degrees by which they miss. The options are "
            "`point` on the link, `rotation` and `time`."},
           [&host](Call& own, const Mechanism& mechanism) {
               const auto [reached, axes, time] = solveFor(own, host, mechanism);
               pushJointValues(own, host, mechanism, reached.values, time);
               return 1 + own.give(reached.miss, reached.twist);
           });
    define({"Pose.Reach", "(link: GameObject, position: Vector3, options?: table): number, number",
            "Solves and sets the pose, and gives the metres and degrees by which it misses."},
           [&host](Call& own, const Mechanism& mechanism) {
               const auto [reached, axes, time] = solveFor(own, host, mechanism);
               own.must(host.replace(setPose(mechanism, reached.values, axes, {time})));
               return own.give(reached.miss, reached.twist);
           });
    define({"Pose.FreeBase", "(robot: GameObject, free?: boolean): boolean",
            "Whether physics moves its base. An argument frees or fixes it."},
           [&host](Call& own, const Mechanism& mechanism) {
               if (!own.has(2))
                   return own.give(isBaseFree(mechanism));
               own.must(host.replace(setBaseFree(mechanism, own.flag(2))));
               return own.give(own.flag(2));
           });
    vm.define(
        {"Pose.ImportTrajectory", "(file: string, options?: table)",
         "Keys servo targets from CSV. `angles` is `\"deg\"` or `\"rad\"` for columns without a unit, and `robot` "
         "says whose joints they are."},
        [&host](Call& own) { return importTrajectoryFile(own, host); });
}

} // namespace orrery::lua
