#pragma once

#include "engine/authoring/edited.h"
#include "engine/authoring/values.h"
#include "engine/playback/queries/pinned_probes.h"

/// Edits of the probes in the scene that a moment shows. They take occurrences, and queries in scene space.
namespace orrery {

/// Adds a probe that makes this query at this moment. It goes below its carrier, or without one into the world that it
/// looks in. A probe that looks in one world looks in its carrier's.
Result<Edited> pinProbe(const Moment& moment, const ProbeQuery& asked, std::size_t carrier = noIndex);
/// Sets only the attributes that must change for the probe to make this query.
Result<Scene> aimProbe(const Moment& moment, std::size_t probe, const ProbeQuery& asked, const Keying& keying);
/// Moves a probe below a carrier, on that path alone, or with `noIndex` detaches it. It stays where it is just then.
Result<Edited> attachProbe(const Moment& moment, std::size_t probe, std::size_t carrier);

} // namespace orrery
