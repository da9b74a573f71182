#pragma once

#include "engine/analysis/problem.h"
#include "engine/script/authoring/session.h"
#include "engine/shrink/symptom.h"

namespace orrery::shrinking {

/// Fails a scene on which the authoring script fails. The request's own scene is not used.
Check checkOfScript(ScriptSession::Request test);
/// Fails a scene that has this problem within its duration, at whatever time and with whatever numbers.
Check checkOfProblem(Problem problem);
/// An authoring script that fails for as long as the scene has that problem.
std::string scriptOfProblem(const Problem& problem, const Scene& scene);

} // namespace orrery::shrinking
