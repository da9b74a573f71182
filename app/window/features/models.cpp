#include "app/window/main_window.h"
#include "app/window/window_parts.h"
#include "editor/files/model_sources.h"
#include "engine/authoring/clip_edits.h"
#include "engine/scene/edits.h"
#include "viewer/background_jobs.h"
#include "viewer/inspector/clip_list.h"
#include "viewer/inspector/inspector.h"
#include "viewer/inspector/source_section.h"
#include "viewer/qt_text.h"

#include <QDockWidget>
#include <QFileInfo>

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
void offerUnits(MainWindow& window, ModelSources& sources, const Path& top) {
    const ModelSource source = ModelSource::of(window.document().scene().node(top.back()));
    if (!source.lacksUnits())
        return;
    const auto inUnits = [&sources, source, id = top.back()](double metres) {
        return [&sources, source, id, metres] { sources.reimport({{id, {source.file, metres, source.up}}}); };
    };
    const auto showSection = [&window, top] {
        window.workspace().selection().set({top});
        auto* dock = window.findChild<QDockWidget*>("Inspector");
        dock->show();
        dock->raise();
        window.inspector().reveal(window.inspector().source());
    };
    window.notices().post(
        unitTopic, {.text = QString("“%1” has no unit. Read as metres, it measures %2.")
                                .arg(QFileInfo(source.file).fileName(), describeModelSize(window.workspace(), top)),
                    .choices = {{"Use mm", inUnits(0.001)}, {"Use cm", inUnits(0.01)}, {"Other…", showSection}}});
}

} // namespace

void addModels(WindowParts& parts) {
    auto& window = dynamic_cast<MainWindow&>(parts.window);
    Editor& editor = parts.editor;
    auto& sources = parts.own<ModelSources>(editor.document, editor.notices, parts.jobs, window);
    QAction* reimport = parts.addAfter("Import Model",
                                       {.text = "Re-import",
                                        .keys = "Ctrl+Shift+I",
                                        .icon = "reimport",
                                        .tip = "Bring the selected model up to date with its file. Your edits stay",
                                        .isEnabled = [&sources] { return sources.hasSelectedModel(); }},
                                       [&sources] { sources.reimport(sources.selectedModels()); });
    parts.inspector.addSectionAction(Inspector::Subject::Nodes, attr::sourceFile.section, reimport);
    enableClipList(parts.inspector.clips(), editor.document);
    enableSourceSection(parts.inspector.source(), sources, parts.jobs);

    QObject::connect(&sources, &ModelSources::resized, &editor.viewport, &Viewport::frameSelection);
    QObject::connect(&editor.document, &Document::stateChanged, &sources,
                     [&editor] { editor.notices.withdraw(unitTopic); });
    QObject::connect(&window.files(), &DocumentFiles::modelRead, &sources, [&window, &sources](const Path& top) {
        window.viewport().frameSelection(); // Rather than look through a camera of the model.
        offerUnits(window, sources, top);
    });
}

} // namespace orrery
