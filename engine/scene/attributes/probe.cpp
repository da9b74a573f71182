#include "engine/scene/attributes/probe.h"

#include "engine/scene/attributes/rows.h"

namespace orrery::attr {
namespace {

using namespace shorthand;
using enum QueryKind;

bool casts(const Node& node) {
    return node.get(probeKind) <= QueryKind::BoxCast;
}

template <QueryKind... Kinds>
constexpr auto queries = when<probeKind, Kinds...>;

} // namespace

// clang-format off
const Attribute<QueryKind> probeKind({.name = "probe.kind", .label = "Query", .section = "Probe", .owners = probes,
    .type = Choice, .fallback = toValue(Raycast),
    .choices = {"raycast", "raycast-all", "linecast", "linecast-all", "sphere-cast", "capsule-cast", "box-cast",
                "sphere-test-all", "overlap-box", "check-sphere", "check-box"},
    .impact = geometry,
    .help = "The query that is made from the node's place at every moment."});
const Attribute<Vec3> probeDirection({.name = "probe.direction", .label = "Direction", .section = "Probe",
    .owners = probes, .type = Vector, .fallback = Vec3(0, -1, 0), .animatable = true, .impact = geometry,
    .appliesTo = casts,
    .help = "Of a cast, of any length."});
const Attribute<bool> probeTurns({.name = "probe.turns", .label = "Turns along", .section = "Probe", .owners = probes,
    .type = Flag, .fallback = true, .impact = geometry,
    .help = "Whether its direction and shape turn with its ancestors. A ground check on a rolling ball should not."});
const Attribute<double> probeReach({.name = "probe.reach", .label = "Reach", .section = "Probe", .owners = probes,
    .type = Number, .fallback = 10'000.0, .range = notNegative, .unit = "m", .animatable = true, .impact = geometry,
    .appliesTo = casts,
    .help = "The maximum distance of a cast, or the length of a line."});
const Attribute<double> probeRadius({.name = "probe.radius", .label = "Radius", .section = "Probe", .owners = probes,
    .type = Number, .fallback = 0.5, .range = notNegative, .unit = "m", .impact = geometry,
    .appliesTo = queries<SphereCast, CapsuleCast, SphereTestAll, CheckSphere>,
    .help = "Of a sphere or capsule."});
const Attribute<double> probeHalfHeight({.name = "probe.half_height", .label = "Half height", .section = "Probe",
    .owners = probes, .type = Number, .fallback = 0.5, .range = notNegative, .unit = "m", .impact = geometry,
    .appliesTo = queries<CapsuleCast>,
    .help = "Of a capsule's straight part, along the node's Y axis."});
const Attribute<Vec3> probeHalfExtents({.name = "probe.half_extents", .label = "Half extents", .section = "Probe",
    .owners = probes, .type = Vector, .fallback = Vec3(0.5), .range = notNegative, .unit = "m", .impact = geometry,
    .appliesTo = queries<BoxCast, OverlapBox, CheckBox>,
    .help = "Of a box."});
const Attribute<Whole> probeMask({.name = "probe.mask", .label = "Mask", .section = "Probe", .owners = probes,
    .type = Integer, .fallback = Whole{0xFFFF'FFFF}, .range = {0, 0xFFFF'FFFF}, .impact = geometry,
    .help = "A bit for each layer that it can hit."});
const Attribute<ProbeWorld> probeWorld({.name = "probe.world", .label = "World", .section = "Probe", .owners = probes,
    .type = Choice, .fallback = toValue(ProbeWorld::All), .choices = {"all", "own", "own_2d"}, .impact = geometry,
    .help = "Every world, or only the 3D or 2D one that a body in its place would belong to."});
// clang-format on

} // namespace orrery::attr
