#include "engine/analysis/accidents/teleport_check.h"

namespace orrery {

void checkTeleports(const Movements& movements, Accidents& accidents) {
    const WorldWalk& walk = movements.walk();
    const Arrangement landed = walk.before();
    std::vector<Bounds> bounds;
    for (const std::size_t body : movements.moved()) {
        const Movement& own = movements[body];
        // Where a script puts a body as it spawns is where it starts.
        if (own.jump <= movements.leastGap() || (walk.isSimulated(body) && own.jump <= own.thickness / 10) ||
            walk.def().bodies[body].life.first >= walk.step() - 1)
            continue;
        for (std::size_t other = bounds.size(); other < walk.bodyCount(); ++other)
            bounds.push_back(landed.bodies[other].type == BodyType::None ? Bounds() : landed.shapeOf(other).bounds());
        for (std::size_t other = 0; other < bounds.size(); ++other) {
            if (!bounds[body].meets(bounds[other]) || !walk.canCollide(body, other))
                continue;
            const auto depthAt = [&](const Pose& ownPose, const Pose& otherPose) {
                const auto posed = [&](std::size_t index, const Pose& pose) {
                    const PosedCollider shape{movements[index].collider, pose};
                    return walk.def().isFlat ? shape.atDepth(0) : shape;
                };
                return penetration(posed(body, ownPose), posed(other, otherPose)).value_or(Touch()).distance;
            };
            const double deep = movements.deepFor(body, other);
            const double depth = depthAt(own.from.pose, landed.bodies[other].pose);
            if (depth > deep && depth - depthAt(own.was, movements[other].was) > deep)
                accidents.note({.kind = ProblemKind::Teleport,
                                .subject = body,
                                .other = other,
                                .step = walk.step(),
                                .worstStep = walk.step(),
                                .severity = depth / deep,
                                .figures = {depth, distance(own.was.position, own.from.pose.position)}});
        }
    }
}

} // namespace orrery
