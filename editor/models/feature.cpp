#include "editor/models/feature.h"

#include "editor/files/document_files.h"
#include "editor/files/file_grants.h"
#include "editor/models/model_sources.h"
#include "engine/authoring/animation/clip_edits.h"
#include "engine/scene/attributes/clip.h"
#include "engine/scene/attributes/source.h"
#include "engine/scene/edits.h"
#include "viewer/background_jobs.h"
#include "viewer/inspector/clip_list.h"
#include "viewer/inspector/inspector.h"
#include "viewer/inspector/source_section.h"
#include "viewer/qt_text.h"

#include <QDockWidget>
#include <QFileInfo>
#include <QMainWindow>

namespace orrery {
namespace {

constexpr auto unitTopic = "unit";

void enableClipList(ClipList& list, Document& document) {
    QObject::connect(&list, &ClipList::playRequested, &document, [&document](const Path& clip, bool plays) {
        document.apply((plays ? "Play " : "Stop ") + toQt(document.scene().node(clip.back()).name),
                       setClipPlaying(document.scene(), clip.back(), plays));
    });
    QObject::connect(&list, &ClipList::loopRequested, &document, [&document](const Path& clip, bool loops) {
        document.apply("Set Loops", setAttribute(document.scene(), clip.back(), attr::clipLoops, loops));
    });
}

void enableSourceSection(SourceSection& section, ModelSources& sources, BackgroundJobs& jobs) {
    QObject::connect(&section, &SourceSection::importRequested, &sources,
                     [&section, &sources, &jobs](const Path& top, const ModelSource& source) {
                         sources.reimport({{top.back(), source}});
                         if (!jobs.isRunning(ModelSources::jobTopic))
                             section.dropChoice();
                     });
    QObject::connect(&section, &SourceSection::otherFileRequested, &sources,
                     [&sources](const Path& top) { sources.reimportFromOtherFile(top.back()); });
    QObject::connect(&jobs, &BackgroundJobs::changed, &section, [&section, &jobs] {
        if (!jobs.isRunning(ModelSources::jobTopic))
            section.dropChoice();
    });
}

/// Says how large a model came out if its format has no units, with the likeliest corrections.
void offerUnits(Editor& editor, ModelSources& sources, const Path& top, const std::function<void()>& revealSource) {
    const ModelSource source = ModelSource::of(editor.scene().node(top.back()));
    if (!source.lacksUnits())
        return;
    const auto inUnits = [&sources, source, id = top.back()](double metres) {
        return [&sources, source, id, metres] { sources.reimport({{id, {source.file, metres, source.up}}}); };
    };
    const auto showSection = [&editor, top, revealSource] {
        editor.workspace().selection().set({top});
        revealSource();
    };
    editor.notices.post(
        unitTopic, {.text = QString("“%1” has no unit. Read as metres, it measures %2.")
                                .arg(QFileInfo(source.file).fileName(), describeModelSize(editor.workspace(), top)),
                    .choices = {{"Use mm", inUnits(0.001)}, {"Use cm", inUnits(0.01)}, {"Other…", showSection}}});
}

} // namespace

void addModels(FeatureHost& host, Editor& editor, DocumentFiles& files) {
    auto& sources = host.own<ModelSources>(editor.document, editor.notices, host.jobs, files.grants(), host.window);
    QAction* reimport =
        host.commands.addAfter("file.import_model",
                               {.id = "file.reimport",
                                .text = "Re-import",
                                .keys = "Ctrl+Shift+I",
                                .icon = "reimport",
                                .tip = "Bring the selected model up to date with its file. Your edits stay",
                                .isEnabled = [&sources] { return sources.hasSelectedModel(); }},
                               [&sources] { sources.reimport(sources.selectedModels()); });
    host.commands.addAfter("file.reimport",
                           {.id = "file.reset_file_permissions",
                            .text = "Reset File Permissions",
                            .tip = "Ask again before this scene or its models read files outside their folders"},
                           [&editor, &grants = files.grants()] {
                               grants.forget(editor.scene());
                               editor.notices.post(
                                   "file",
                                   {.text = "Orrery will ask again about files outside the folder.", .fades = true});
                           });
    host.inspector.addSectionAction(Inspector::Subject::Nodes, attr::sourceFile.section, reimport);
    enableClipList(host.inspector.clips(), editor.document);
    enableSourceSection(host.inspector.source(), sources, host.jobs);

    QObject::connect(&sources, &ModelSources::resized, &editor.viewport, &Viewport::frameSelection);
    QObject::connect(&editor.document, &Document::stateChanged, &sources,
                     [&editor] { editor.notices.withdraw(unitTopic); });
    const auto revealSource = [&dock = host.inspectorDock, &inspector = host.inspector] {
        bringForward(dock);
        inspector.reveal(inspector.source());
    };
    QObject::connect(&files, &DocumentFiles::modelRead, &sources, [&editor, &sources, revealSource](const Path& top) {
        editor.viewport.frameSelection(); // Rather than look through a camera of the model.
        offerUnits(editor, sources, top, revealSource);
    });
}

} // namespace orrery
