#pragma once

#include "editor/editor.h"
#include "viewer/host/feature_host.h"
#include "viewer/probe/probe_services.h"

namespace orrery {

class DocumentFiles;

/// The probe's tool, panel, strip and commands.
ProbeServices addProbes(FeatureHost& host, Editor& editor, DocumentFiles& files);

} // namespace orrery
