#include "app/window/features.h"

#include "app/window/main_window.h"
#include "app/window/run_window.h"
#include "editor/animation/feature.h"
#include "editor/capture/feature.h"
#include "editor/diagnosis/feature.h"
#include "editor/flat/feature.h"
#include "editor/fork/feature.h"
#include "editor/models/feature.h"
#include "editor/phase_screens/feature.h"
#include "editor/physics/feature.h"
#include "editor/pose/feature.h"
#include "editor/probe/feature.h"
#include "editor/script/feature.h"
#include "editor/sweep/feature.h"
#include "editor/terrain/feature.h"
#include "editor/viewpoints/feature.h"
#include "viewer/analysis/feature.h"
#include "viewer/contacts/feature.h"
#include "viewer/endpoints/feature.h"
#include "viewer/film/feature.h"
#include "viewer/model_export/feature.h"
#include "viewer/overlays/feature.h"
#include "viewer/script_log/feature.h"
#include "viewer/why/feature.h"

namespace orrery {

/// Their order is that of their menu entries, pages and layers.
ScriptWatch& addFeatures(FeatureHost& host, Editor& editor, DocumentFiles& files) {
    addAnimation(host, editor);
    PhysicsOverlays& overlays = addOverlays(host);
    const ProbeServices probes = addProbes(host, editor, files);
    addPhysicsAuthoring(host, editor);
    addTerrain(host, editor);
    addFlatWorlds(host, editor);
    addForks(host, editor, files, overlays);
    const AnalysisPages analysis = addAnalysis(host);
    addContacts(host, overlays, analysis.showPlot);
    addWhy(host, analysis.problems);
    addSweeps(host, editor);
    addDiagnosis(host, editor, files, analysis.problems, [](const QString& file, const Bookmark& bookmark) {
        startWindow(MainWindow::openNew(), {.file = file.toStdString(), .bookmark = bookmark});
    });
    addScriptLog(host, probes);
    addEndpoints(host, overlays);
    addPhaseScreens(host, editor);
    addFilm(host);
    addModelExport(host);
    ScriptWatch& watch = addScripting(host, editor, files);
    addModels(host, editor, files);
    addCaptures(host, editor, files);
    addPosing(host, editor, files);
    addViewpoints(host, editor, files);
    return watch;
}

} // namespace orrery
