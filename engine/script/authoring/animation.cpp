#include "engine/authoring/joints/joint_start.h"
#include "engine/scene/attributes/settings.h"
#include "engine/script/authoring/scene_host.h"
#include "engine/script/values.h"
#include "engine/timeline/evaluate.h"

#include <QScopeGuard>

#include <utility>

namespace orrery::lua {
namespace {

/// Says when each step of an animation starts. Outside any block, steps follow one another from 0.
class Choreography {
public:
    explicit Choreography(const SceneHost& host) : host_(host) {}

    /// When the next step would start.
    double& next() {
        if (std::exchange(run_, host_.runNumber()) != run_)
            blocks_.assign(1, {});
        return blocks_.back().next;
    }

    void take(double seconds) {
        const double end = next() + seconds;
        Block& block = blocks_.back();
        block.end = std::max(block.end, end);
        block.next = block.gap ? block.next + *block.gap : end;
    }

    /// The block is one step of the block around it. Returns when it ends.
    double run(std::optional<double> gap, const std::function<void()>& body) {
        const double start = next();
        double end = start;
        {
            blocks_.push_back({gap, start, start});
            const auto leave = qScopeGuard([this] { blocks_.pop_back(); });
            body();
            end = blocks_.back().end;
        }
        take(end - start);
        return end;
    }

private:
    struct Block {
        std::optional<double> gap; // Between the starts of its steps. Without one, each waits for the one before.
        double next = 0;
        double end = 0;
    };

    const SceneHost& host_;
    std::uint64_t run_ = 0;
    std::vector<Block> blocks_;
};

Ease easeAt(Call& call, int index) {
    return call.has(index) ? call.must(Ease::named(call.text(index))) : Ease();
}

const AttributeInfo& keyableAt(Call& call, SceneHost& host, Handle object) {
    const AttributeInfo& attribute = attributeAt(call, 2, host.nodeOf(object).owner());
    if (!attribute.animatable)
        call.raise("{} cannot be keyed", attribute.name);
    return attribute;
}

/// For keys that are valid, up to a time that the timeline grows to hold. The track's other keys cost nothing.
Track& trackUpTo(Call& call, SceneHost& host, Handle object, const AttributeInfo& attribute, double time) {
    call.must(host.checkChangeable(object, attribute));
    SceneBuilder& draft = *call.must(host.draft());
    if (isCoordinate(attribute))
        host.expectPosing();
    if (time > draft.settings().get(attr::duration))
        draft.settings().set(attr::duration, call.must(attr::duration.validate(time)));
    return draft.edit(host.pathAt(object).back()).editTrack(attribute);
}

void openKeys(Vm& vm, SceneHost& host) {
    defineMethod(vm, host,
                 {"Key", "(attribute: string, time: number, value: any, ease?: string)",
                  "Puts a key, whose ease shapes the segment after it. The timeline grows to hold it."},
                 [&host](Call& call, Handle object) {
                     const AttributeInfo& attribute = keyableAt(call, host, object);
                     const Key key{timeAt(call, 3), valueAt(call, 4, attribute), easeAt(call, 5)};
                     trackUpTo(call, host, object, attribute, key.time).put(key);
                     return 0;
                 });
    defineMethod(vm, host, {"Keys", "(attribute: string): Key[]", "In order of time."},
                 [&host](Call& call, Handle object) {
                     const AttributeInfo& attribute = keyableAt(call, host, object);
                     const Track* track = host.nodeOf(object).track(attribute);
                     return call.giveList(track ? track->keys : KeyList(), [&](const Key& key) {
                         lua_newtable(call.state());
                         call.setField("time", key.time);
                         call.setField("ease", key.ease.name());
                         pushValue(call, attribute, key.value);
                         lua_setfield(call.state(), -2, "value");
                     });
                 });
    defineMethod(vm, host, {"RemoveKeys", "(attribute: string, time?: number)", "The one at that time, or else all."},
                 [&host](Call& call, Handle object) {
                     const AttributeInfo& attribute = keyableAt(call, host, object);
                     const auto time = call.has(3) ? std::optional(call.number(3)) : std::nullopt;
                     call.must(host.changeNode(object, [&](Node& node) {
                         std::erase_if(node.editTrack(attribute).keys.edit(), [&](const Key& key) {
                             return !time || std::abs(key.time - *time) <= keyTimeTolerance;
                         });
                     }));
                     return 0;
                 });
}

int animate(Call& call, SceneHost& host, Handle object, Choreography& choreography) {
    const AttributeInfo& attribute = keyableAt(call, host, object);
    const double seconds = timeAt(call, 4);
    const double start = choreography.next();
    const Node& node = host.nodeOf(object);
    const Key from{start,
                   call.must(attribute.validate(resolvedValue(node, attribute, valueAt(node, attribute, start)))),
                   easeAt(call, 5)};
    const Key to{start + seconds, valueAt(call, 3, attribute)};
    Track& track = trackUpTo(call, host, object, attribute, to.time);
    // A change that takes no time needs the old value just before it.
    constexpr double instant = 1e-6;
    track.put(seconds > 0 || start < instant ? from : Key{start - instant, from.value, {Ease::Curve::Step}});
    track.put(to);
    choreography.take(seconds);
    return call.give(to.time);
}

void openBlocks(Vm& vm, SceneHost& host) {
    const auto choreography = std::make_shared<Choreography>(host);
    defineMethod(
        vm, host,
        {"Animate", "(attribute: string, value: any, seconds: number, ease?: string): number",
         "One step: keys a change from the value that it has when the step starts. Returns when it ends."},
        [&host, choreography](Call& call, Handle object) { return animate(call, host, object, *choreography); });

    const auto runBlock = [choreography](Call& call, std::optional<double> gap, int body) {
        luaL_checktype(call.state(), body, LUA_TFUNCTION);
        lua_settop(call.state(), body);
        return call.give(choreography->run(gap, [&] { lua_call(call.state(), 0, 0); }));
    };
    vm.define({"Timeline.Sequence", "(steps: function): number",
               "Each step starts when the one before ends. Returns when the last ends."},
              [runBlock](Call& call) { return runBlock(call, std::nullopt, 1); });
    vm.define({"Timeline.Together", "(steps: function): number", "All steps start at once."},
              [runBlock](Call& call) { return runBlock(call, 0.0, 1); });
    vm.define({"Timeline.Stagger", "(gap: number, steps: function): number",
               "Each step starts that many seconds after the one before starts."},
              [runBlock](Call& call) { return runBlock(call, timeAt(call, 1), 2); });
    vm.define({"Timeline.Wait", "(seconds: number)", "A step in which nothing happens."}, [choreography](Call& call) {
        choreography->take(timeAt(call, 1));
        return 0;
    });
    vm.define({"Timeline.Cursor", "(time?: number): number", "When the next step starts. An argument moves it."},
              [choreography](Call& call) {
                  if (call.has(1))
                      choreography->next() = timeAt(call, 1);
                  return call.give(choreography->next());
              });
}

} // namespace

void openAnimation(Call& call, SceneHost& host) {
    openKeys(call.vm(), host);
    openBlocks(call.vm(), host);
}

} // namespace orrery::lua
