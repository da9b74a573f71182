#pragma once

#include "engine/physics/query.h"
#include "engine/simulation/moment.h"

namespace orrery {

/// What a body is to a query, with the node and the type that it has at that time.
QueryTarget targetOf(const PosedCollider& shape, const Node& node, BodyType type);
/// Of an occurrence, in scene space. It has no collider unless `Moment::colliderOf` gives one.
QueryTarget targetOf(const Moment& moment, std::size_t occurrence);

} // namespace orrery
