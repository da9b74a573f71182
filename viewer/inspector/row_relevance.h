#pragma once

#include "engine/stage/readings.h"

namespace orrery {

/// Leaves out the rows that would only be clutter: bookkeeping, empty lists, and defaults that have no effect.
Readings relevantRows(Readings readings, const Node& node);
Readings relevantRows(Readings readings, const Material& material);
/// Of a node of a capture, drops the rows that can be neither edited nor learnt from.
void dropUnrecordedRows(Readings& readings, const Scene& scene, NodeId id);

} // namespace orrery
