#pragma once

#include "engine/scene/attributes/body.h"
#include "engine/scene/node.h"

namespace orrery {

/// Unless a density takes its place. The attribute's default suits a crate, so in its place a character weighs what a
/// person does.
inline double characterMassOf(const Node& node) {
    return node.attributes.isSet(attr::bodyMass) ? node.get(attr::bodyMass) : 80;
}

} // namespace orrery
