#include "editor/models/model_sources.h"

#include "editor/files/file_grants.h"
#include "editor/files/read_queue.h"
#include "editor/files/read_warnings.h"
#include "engine/capture/capture_files.h"
#include "engine/capture/growth.h"
#include "engine/io/opening/opening.h"
#include "engine/scene/attributes/source.h"
#include "engine/scene/sources.h"
#include "viewer/background_jobs.h"
#include "viewer/qt_text.h"

#include <QFileInfo>

#include <algorithm>
#include <utility>

namespace orrery {
namespace {

QString nameOfFiles(const std::set<QString>& files) {
    return files.size() == 1 ? QFileInfo(*files.begin()).fileName() : QString("%1 models").arg(files.size());
}

} // namespace

/// What the worker leaves for the window.
struct ModelSources::Outcome {
    Scene before;
    std::map<QString, FileAccess> accesses; // By model.
    Status status;
    std::map<NodeId, Scene> fresh;
    std::map<QString, FileStamp> stamps;
    Warnings ofReading;
    Warnings ofMerging;
    Result<Scene> merged;
    std::shared_ptr<const Timeline> timeline; // See ReadScene.

    Status read(const Requests& requests, const Progress& progress) {
        for (const auto& [top, source] : requests) {
            const NodeId first = std::ranges::find(requests, source, &Requests::value_type::second)->first;
            if (first != top) {
                fresh.emplace(top, fresh.at(first));
                continue;
            }
            stamps.emplace(source.file, FileStamp::of(source.file));
            const auto loaded = readSource(source, accesses.at(source.file), progress);
            ORRERY_TRY(loaded);
            fresh.emplace(top, loaded->scene);
            ofReading.insert(ofReading.end(), loaded->warnings.begin(), loaded->warnings.end());
        }
        ORRERY_TRY(progress.reach(1, "Merging"));
        mergeInto(before);
        if (merged)
            timeline = indexedTimeline(*merged, progress.cancel);
        return progress.reach(1, "Merging");
    }

    void mergeInto(const Scene& scene) {
        ofMerging.clear();
        merged = scene;
        for (const auto& [top, model] : fresh)
            if (merged && merged->find(top))
                merged = updateFromSource(*merged, top, model, ofMerging);
    }
};

ModelSources::ModelSources(Document& document, Notices& notices, BackgroundJobs& jobs, FileGrants& grants,
                           QWidget& window)
    : document_(document), notices_(notices), jobs_(jobs), grants_(grants), window_(window), prompts_(window) {
    connect(&document.workspace(), &Workspace::sceneChanged, this, &ModelSources::followScene);
    connect(&document.workspace(), &Workspace::sceneReplaced, this, [this] {
        jobs_.cancel(jobTopic);
        running_.clear();
        notices_.withdraw(jobTopic);
        prompts_.dismiss();
        watchers_.clear();
        changedFiles_.clear();
        updateOffer();
        followScene({.rootsChanged = true});
    });
}

ModelSources::Requests ModelSources::selectedModels() const {
    Requests requests;
    for (const Path& path : document_.selection())
        if (const Path top = modelAround(document_.scene(), path); !top.empty() && !requests.contains(top.back()))
            requests.emplace(top.back(), ModelSource::of(document_.scene().node(top.back())));
    return requests;
}

bool ModelSources::hasSelectedModel() const {
    return !watchers_.empty() && std::ranges::any_of(document_.selection(), [this](const Path& path) {
        return document_.scene().contains(path) && !modelAround(document_.scene(), path).empty();
    });
}

void ModelSources::reimport(Requests requests) {
    for (const auto& entry : requests) {
        if (const QString file = entry.second.file; !QFileInfo::exists(file)) {
            askForFile(std::move(requests), file, QString("Where is “%1” now?").arg(QFileInfo(file).fileName()));
            return;
        }
    }
    FileAccess access = grants_.accessOf();
    Status admitted;
    for (const auto& entry : requests)
        if (const Status each = access.admit(entry.second.file); !each)
            admitted = each;
    if (!admitted) {
        grants_.ask({}, access.refused(), [self = QPointer(this), requests, admitted](bool isAllowed) {
            if (self && isAllowed)
                self->reimport(requests);
            else if (self)
                self->notices_.post(jobTopic, {Notice::Kind::Error, readingSentence(admitted.error().message)});
        });
        return;
    }
    if (jobs_.isRunning(jobTopic)) // Its job is replaced, so this one does its work too.
        requests.insert(running_.begin(), running_.end());
    if (!requests.empty())
        start(requests);
}

void ModelSources::reimportFromOtherFile(NodeId top) {
    const ModelSource source = ModelSource::of(document_.scene().node(top));
    askForFile({{top, source}}, source.file, "Re-import from Another File");
}

void ModelSources::askForFile(Requests requests, const QString& old, const QString& title) {
    prompts_.chooseModel(title, QFileInfo(old).path(),
                         [this, old, requests = std::move(requests)](const QString& file) {
                             grants_.adopt({file});
                             Requests found = requests;
                             for (auto& entry : found)
                                 if (entry.second.file == old)
                                     entry.second.file = file;
                             reimport(std::move(found));
                         });
}

void ModelSources::start(const Requests& requests) {
    std::set<QString> files;
    for (const auto& entry : requests)
        files.insert(entry.second.file);
    const QString name = nameOfFiles(files);
    const auto outcome = std::make_shared<Outcome>(Outcome{.before = document_.scene()});
    for (const QString& file : files)
        outcome->accesses.emplace(file, grants_.accessOf(file));
    running_ = requests;
    jobs_.start({.topic = jobTopic,
                 .title = "Re-importing " + name,
                 .work = [outcome, requests](const Progress& progress) { return outcome->read(requests, progress); },
                 .then =
                     [this, outcome, requests, name](const Status& status) {
                         outcome->status = status;
                         if (!status)
                             notices_.post(jobTopic, {Notice::Kind::Error, readingSentence(status.error().message)});
                         if (!running_.empty())
                             askAboutRefused(requests, name, outcome);
                     }});
}

/// One model at a time. It starts again if more is allowed.
void ModelSources::askAboutRefused(const Requests& requests, const QString& name,
                                   const std::shared_ptr<Outcome>& outcome) {
    if (outcome->accesses.empty()) {
        if (outcome->status && !std::exchange(running_, {}).empty())
            finish(requests, name, *outcome);
        return;
    }
    const auto model = outcome->accesses.extract(outcome->accesses.begin());
    grants_.adopt(model.mapped().read());
    grants_.ask(model.key(), model.mapped().refused(),
                [self = QPointer(this), requests, name, outcome](bool isAllowed) {
                    if (self)
                        isAllowed ? self->reimport(requests) : self->askAboutRefused(requests, name, outcome);
                });
}

void ModelSources::finish(const Requests& requests, const QString& name, Outcome& outcome) {
    if (!document_.isHeld())
        document_.endGesture();
    const Scene before = document_.scene();
    if (!diff(outcome.before, before).isEmpty())
        outcome.mergeInto(before);
    if (!document_.apply("Re-import " + name, outcome.merged))
        return;

    for (const auto& [file, stamp] : outcome.stamps) {
        changedFiles_.erase(file);
        if (const auto watcher = watchers_.find(file); watcher != watchers_.end())
            watcher->second.watch(file, stamp);
    }
    updateOffer();
    Warnings warnings = outcome.ofReading;
    warnings.insert(warnings.end(), outcome.ofMerging.begin(), outcome.ofMerging.end());
    const bool hasChanged = !diff(before, document_.scene()).isEmpty();
    if (warnings.empty())
        notices_.post(
            jobTopic,
            {.text = QString(hasChanged ? "Re-imported %1." : "Nothing has changed in %1.").arg(name), .fades = true});
    else
        notices_.post(jobTopic, warningsNotice(QString("Re-imported %1, with warnings:").arg(name), warnings, window_));

    if (std::ranges::any_of(requests, [&](const auto& request) {
            const Node* old = before.find(request.first);
            return old &&
                   (old->get(attr::sourceUnit) != request.second.unit || old->get(attr::sourceUp) != request.second.up);
        }))
        emit resized();
}

void ModelSources::followScene(const SceneDiff& diff) {
    const Scene& scene = document_.scene();
    const auto namesNewFile = [&](NodeId id) {
        const Node& node = scene.node(id);
        return node.attributes.isSet(attr::sourceFile) && !watchers_.contains(ModelSource::of(node).file);
    };
    if (!diff.rootsChanged && (diff.removed.empty() || watchers_.empty()) &&
        std::ranges::none_of(diff.added, namesNewFile) && std::ranges::none_of(diff.changed, namesNewFile))
        return;
    std::set<QString> files;
    for (const NodeId top : importedModels(scene))
        files.insert(ModelSource::of(scene.node(top)).file);
    std::erase_if(watchers_, [&](const auto& entry) { return !files.contains(entry.first); });
    if (std::erase_if(changedFiles_, [&](const QString& file) { return !files.contains(file); }) > 0)
        updateOffer();
    for (const QString& file : files) {
        const auto [entry, isNew] = watchers_.try_emplace(file);
        if (!isNew || isCaptureFile(file)) // A capture is followed without asking.
            continue;
        entry->second.watch(file, FileStamp::of(file));
        connect(&entry->second, &DiskWatcher::changed, this, [this, file] {
            changedFiles_.insert(file);
            updateOffer();
        });
    }
}

void ModelSources::updateOffer() {
    if (changedFiles_.empty())
        return notices_.withdraw(offerTopic);
    const auto accept = [this] {
        Requests requests;
        for (const NodeId top : importedModels(document_.scene()))
            if (ModelSource source = ModelSource::of(document_.scene().node(top)); changedFiles_.contains(source.file))
                requests.emplace(top, std::move(source));
        reimport(std::move(requests));
    };
    const QString text = changedFiles_.size() == 1 ? "“%1” has changed on disk." : "%1 have changed on disk.";
    notices_.post(offerTopic, {.text = text.arg(nameOfFiles(changedFiles_)) + " Re-importing keeps your edits.",
                               .choices = {{"Re-import", accept}}});
}

} // namespace orrery
