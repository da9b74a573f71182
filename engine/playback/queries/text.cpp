#include "engine/playback/queries/text.h"

#include "engine/playback/queries/quoting.h"

namespace orrery {
namespace {

using Form = QueryTraits::Form;
using Motion = QueryTraits::Motion;

/// Adding zero turns -0 into 0.
std::string exactly(double number) {
    return fmt::format("{}", number + 0.0);
}

std::string exactly(const Vec3& vector) {
    return fmt::format("{},{},{}", exactly(vector.x), exactly(vector.y), exactly(vector.z));
}

std::string exactly(const Quat& rotation) {
    return fmt::format("{},{}", exactly(Vec3(rotation.x, rotation.y, rotation.z)), exactly(rotation.w));
}

std::string inLua(double number) {
    return number == infinity ? "math.huge" : exactly(number);
}

std::string inLua(const Vec3& vector) {
    return fmt::format("Vector3.new({}, {}, {})", inLua(vector.x), inLua(vector.y), inLua(vector.z));
}

std::string inLua(const Quat& rotation) {
    return fmt::format("Quaternion.new({}, {}, {}, {})", inLua(rotation.x), inLua(rotation.y), inLua(rotation.z),
                       inLua(rotation.w));
}

std::string luaCallOf(const Query& query) {
    const QueryTraits& traits = traitsOf(query.kind);
    std::string call = fmt::format("Physics.{}({}", luaNameOf(query.kind), inLua(query.origin));
    const auto add = [&](bool isNeeded, const std::string& argument) { call += isNeeded ? ", " + argument : ""; };
    const bool hasReach = traits.motion == Motion::Direction;
    add(traits.form == Form::Capsule || traits.form == Form::Box, inLua(query.rotation));
    add(traits.form == Form::Sphere || traits.form == Form::Capsule, inLua(query.radius));
    add(traits.form == Form::Capsule, inLua(query.halfHeight));
    add(traits.form == Form::Box, inLua(query.halfExtents));
    add(traits.motion == Motion::Line, inLua(query.end));
    add(hasReach, inLua(query.direction));
    add(hasReach && traits.form != Form::Point, inLua(query.maxDistance));
    add(true, fmt::format("0x{:X}", query.layers.bits));
    add(hasReach && traits.form == Form::Point, inLua(query.maxDistance));
    return call + ')';
}

/// The Lua around a query that returns one type of answer.
struct LuaAnswer {
    std::string_view name;
    std::string_view nothing;
    std::string_view merge; // It adds `found`, the answer of one world.
    std::string_view order;
    std::string_view show;
};

LuaAnswer luaAnswerOf(const QueryTraits& traits) {
    if (traits.isCast() && traits.listsAll)
        return {"hits", "{}", "table.move(found, 1, #found, #hits + 1, hits)",
                "    table.sort(hits, function(a, b) return a.distance < b.distance end)\n",
                "for _, hit in ipairs(hits) do print(hit.gameObject, hit.distance) end\n"
                "    if #hits == 0 then print(\"No hit\") end"};
    if (traits.isCast())
        return {"hit", "nil", "if found and (not hit or found.distance < hit.distance) then hit = found end", "",
                "if hit then print(hit.gameObject, hit.distance) else print(\"No hit\") end"};
    if (traits.listsAll)
        return {"objects", "{}", "table.move(found, 1, #found, #objects + 1, objects)", "",
                "for _, object in ipairs(objects) do print(object) end\n"
                "    if #objects == 0 then print(\"No hit\") end"};
    return {"any", "false", "any = any or found", "", "print(any)"};
}

} // namespace

std::string commandLineOf(const QueryCall& call, std::string_view file) {
    const Query& query = call.query;
    const QueryTraits& traits = traitsOf(query.kind);
    std::string line = fmt::format("orrery query {} {}", shellWord(file), traits.name);
    const auto add = [&](bool isNeeded, std::string_view flag, const std::string& value) {
        if (isNeeded)
            line += fmt::format(" --{} {}", flag, shellWord(value));
    };
    const bool hasAxes = traits.form == Form::Capsule || traits.form == Form::Box;
    add(true, "time", exactly(call.time));
    add(true, "origin", exactly(query.origin));
    add(traits.motion == Motion::Line, "end", exactly(query.end));
    add(traits.motion == Motion::Direction, "direction", exactly(query.direction));
    add(traits.motion == Motion::Direction && query.maxDistance != Query().maxDistance, "max-distance",
        exactly(query.maxDistance));
    add(traits.form == Form::Sphere || traits.form == Form::Capsule, "radius", exactly(query.radius));
    add(traits.form == Form::Capsule, "half-height", exactly(query.halfHeight));
    add(traits.form == Form::Box, "half-extents", exactly(query.halfExtents));
    add(hasAxes && query.rotation != noRotation, "rotation", exactly(query.rotation));
    add(query.layers != LayerMask(), "mask", std::to_string(query.layers.bits));
    add(!call.world.empty(), "world", call.world);
    return line;
}

std::string luaNameOf(QueryKind kind) {
    std::string name;
    bool startsWord = true;
    for (const char letter : traitsOf(kind).name) {
        if (letter != '-')
            name.push_back(startsWord ? static_cast<char>(letter - 'a' + 'A') : letter);
        startsWord = letter == '-';
    }
    return name;
}

std::string luaOf(const Playback& playback, const ProbeQuery& asked, double time) {
    const Query& query = asked.query;
    const LuaAnswer answer = luaAnswerOf(traitsOf(query.kind));
    std::vector<std::string> names;
    for (std::size_t world = 0; world < playback.worlds.size(); ++world)
        if (asked.world == noIndex ? !playback.worlds[world].bodies.empty() : world == asked.world)
            names.push_back(luaString(playback.nameOf(world)));
    const std::string asking = names.size() == 1 ? fmt::format("    Physics.SetWorld({})\n"
                                                               "    local {} = {}\n",
                                                               names.front(), answer.name, luaCallOf(query))
                                                 : fmt::format("    local {} = {}\n"
                                                               "    for _, world in ipairs {{{}}} do\n"
                                                               "        Physics.SetWorld(world)\n"
                                                               "        local found = {}\n"
                                                               "        {}\n"
                                                               "    end\n{}",
                                                               answer.name, answer.nothing, fmt::join(names, ", "),
                                                               luaCallOf(query), answer.merge, answer.order);
    return fmt::format("Timeline.Materialized({}, function()\n{}    {}\nend)\n", inLua(time), asking, answer.show);
}

} // namespace orrery
