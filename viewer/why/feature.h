#pragma once

#include "viewer/host/feature_host.h"

namespace orrery {

class ProblemPage;

/// Why Did This Move?, for the selection and for the rows of Problems.
void addWhy(FeatureHost& host, ProblemPage& problems);

} // namespace orrery
