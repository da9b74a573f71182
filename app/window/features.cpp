#include "app/window/features.h"

#include "editor/animation/feature.h"
#include "editor/flat/feature.h"
#include "editor/models/feature.h"
#include "editor/phase_screens/feature.h"
#include "editor/physics/feature.h"
#include "editor/pose/feature.h"
#include "editor/probe/feature.h"
#include "editor/script/feature.h"
#include "editor/sweep/feature.h"
#include "editor/terrain/feature.h"
#include "viewer/analysis/feature.h"
#include "viewer/endpoints/feature.h"
#include "viewer/film/feature.h"
#include "viewer/model_export/feature.h"
#include "viewer/overlays/feature.h"
#include "viewer/script_log/feature.h"

namespace orrery {

/// Their order is that of their menu entries, pages and layers.
ScriptWatch& addFeatures(FeatureHost& host, Editor& editor, DocumentFiles& files) {
    addAnimation(host, editor);
    PhysicsOverlays& overlays = addOverlays(host);
    const ProbeServices probes = addProbes(host, editor, files);
    addPhysicsAuthoring(host, editor);
    addTerrain(host, editor);
    addFlatWorlds(host, editor);
    addAnalysis(host);
    addSweeps(host, editor);
    addScriptLog(host, probes);
    addEndpoints(host, overlays);
    addPhaseScreens(host, editor);
    addFilm(host);
    addModelExport(host);
    ScriptWatch& watch = addScripting(host, editor, files);
    addModels(host, editor, files);
    addPosing(host, editor, files);
    return watch;
}

} // namespace orrery
