#include "engine/script/host.h"

#include <algorithm>

namespace orrery::lua {
namespace {

/// An argument of a query function, and the field of the query that it fills.
struct Parameter {
    std::string_view declaration;
    void (*read)(Call&, int index, Query&);
};

template <auto Field>
void readVector(Call& call, int index, Query& query) {
    query.*Field = call.vector(index);
}

template <auto Field>
void readLength(Call& call, int index, Query& query) {
    query.*Field = luaL_checknumber(call.state(), index);
}

constexpr Parameter origin{"origin: Vector3", readVector<&Query::origin>};
constexpr Parameter start{"start: Vector3", readVector<&Query::origin>};
constexpr Parameter finish{"finish: Vector3", readVector<&Query::end>};
constexpr Parameter center{"center: Vector3", readVector<&Query::origin>};
constexpr Parameter direction{"direction: Vector3", readVector<&Query::direction>};
constexpr Parameter halfExtents{"halfExtents: Vector3", readVector<&Query::halfExtents>};
constexpr Parameter radius{"radius: number", readLength<&Query::radius>};
constexpr Parameter halfHeight{"halfHeight: number", readLength<&Query::halfHeight>};
constexpr Parameter reach{"maxDistance: number", readLength<&Query::maxDistance>};
constexpr Parameter optionalReach{"maxDistance?: number", [](Call& call, int index, Query& query) {
                                      query.maxDistance = luaL_optnumber(call.state(), index, query.maxDistance);
                                  }};
constexpr Parameter rotation{"rotation: Quaternion",
                             [](Call& call, int index, Query& query) { query.rotation = call.rotation(index); }};
constexpr Parameter mask{"layerMask: integer", [](Call& call, int index, Query& query) {
                             query.layers.bits = static_cast<std::uint32_t>(call.integer(index));
                         }};

enum class Answer : std::uint8_t { Hit, Hits, Objects, Flag };

struct QueryFunction {
    std::string_view name;
    QueryKind kind;
    std::vector<Parameter> parameters;
    Answer answer;
    std::string_view help;
};

std::vector<QueryFunction> queryFunctions() {
    using enum QueryKind;
    // clang-format off
    return {
        {"Raycast", Raycast, {origin, direction, mask, optionalReach}, Answer::Hit,
         "The nearest hit within the distance, which is 10,000 m if left out."},
        {"RaycastAll", RaycastAll, {origin, direction, mask, optionalReach}, Answer::Hits,
         "Every hit, nearest first."},
        {"Linecast", Linecast, {start, finish, mask}, Answer::Hit, "The nearest hit between two points."},
        {"LinecastAll", LinecastAll, {start, finish, mask}, Answer::Hits, "Every hit between two points."},
        {"SphereCast", SphereCast, {center, radius, direction, reach, mask}, Answer::Hit,
         "The first thing that a moving sphere meets."},
        {"CapsuleCast", CapsuleCast, {center, rotation, radius, halfHeight, direction, reach, mask}, Answer::Hit,
         "The same for a capsule, whose straight part runs `halfHeight` each way along its Y axis."},
        {"BoxCast", BoxCast, {center, rotation, halfExtents, direction, reach, mask}, Answer::Hit,
         "The same for a box."},
        {"SphereTestAll", SphereTestAll, {center, radius, mask}, Answer::Objects,
         "The bodies that overlap a sphere. Never terrain."},
        {"OverlapBox", OverlapBox, {center, rotation, halfExtents, mask}, Answer::Objects,
         "The bodies that overlap a box. Never terrain."},
        {"CheckSphere", CheckSphere, {center, radius, mask}, Answer::Flag, "Whether any body overlaps a sphere."},
        {"CheckBox", CheckBox, {center, rotation, halfExtents, mask}, Answer::Flag, "Whether any body overlaps a box."},
    };
    // clang-format on
}

std::string signatureOf(const QueryFunction& function) {
    constexpr std::array<std::string_view, 4> answers{"Hit|nil", "Hit[]", "GameObject[]", "boolean"};
    std::vector<std::string_view> declarations;
    std::ranges::transform(function.parameters, std::back_inserter(declarations), &Parameter::declaration);
    return fmt::format("({}, tag?: string): {}", fmt::join(declarations, ", "), answers[static_cast<std::size_t>(function.answer)]);
}

void pushHit(Call& call, const Hit& hit) {
    lua_createtable(call.state(), 0, 4);
    call.setField("point", hit.point);
    call.setField("normal", hit.normal);
    call.setField("distance", hit.distance);
    pushObject(call, hit.isTerrain ? noIndex : hit.target);
    lua_setfield(call.state(), -2, "gameObject");
}

int answer(Call& call, Host& host, const QueryFunction& function) {
    Query query{.kind = function.kind};
    int index = 0;
    for (const Parameter& parameter : function.parameters)
        parameter.read(call, ++index, query);
    const std::string_view tag = call.has(index + 1) ? call.label(index + 1) : "";
    const std::vector<Hit> hits = call.must(host.query(call, query, tag)).hits;
    switch (function.answer) {
    case Answer::Flag: return call.give(!hits.empty());
    case Answer::Hits: return call.giveList(hits, [&](const Hit& hit) { pushHit(call, hit); });
    case Answer::Objects: return call.giveList(hits, [&](const Hit& hit) { pushObject(call, hit.target); });
    case Answer::Hit: break;
    }
    if (hits.empty())
        return call.give(nullptr);
    pushHit(call, hits.front());
    return 1;
}

} // namespace

void openPhysics(Call& call, Host& host) {
    Vm& vm = call.vm();
    for (const QueryFunction& function : queryFunctions())
        vm.define({fmt::format("Physics.{}", function.name), signatureOf(function), std::string(function.help)},
                  [&host, function](Call& own) { return answer(own, host, function); });

    vm.define({"Physics.IgnoreLayerCollision", "(a: integer, b: integer, ignore: boolean)",
               "A node's script may call it only at start-up. A layer out of range changes nothing."},
              [&host](Call& own) {
                  const auto before = host.layers();
                  LayerMatrix layers = before.value_or(LayerMatrix());
                  layers.ignore(own.integer(1), own.integer(2), own.flag(3));
                  if (before && layers != *before)
                      own.must(host.setLayers(layers));
                  return 0;
              });
    vm.define({"Physics.GetIgnoreLayerCollision", "(a: integer, b: integer): boolean",
               "True for a layer out of range. Always false in a script that is run without a scene."},
              [&host](Call& own) {
                  const auto [a, b] = std::pair(own.integer(1), own.integer(2));
                  const auto layers = host.layers();
                  return own.give(layers && layers->ignores(a, b));
              });
}

} // namespace orrery::lua
