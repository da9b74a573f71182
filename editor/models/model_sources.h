#pragma once

#include "editor/document.h"
#include "editor/files/disk_watcher.h"
#include "editor/files/file_prompts.h"
#include "engine/io/model_source.h"

#include <map>
#include <set>

namespace orrery {

class BackgroundJobs;
class FileGrants;
class Notices;

/// Imports a document's models again, and offers to when their files change on disk.
class ModelSources : public QObject {
    Q_OBJECT
public:
    static constexpr auto jobTopic = "reimport";
    static constexpr auto offerTopic = "source";

    using Requests = std::map<NodeId, ModelSource>; // By the model's top.

    /// All five must outlive it.
    ModelSources(Document& document, Notices& notices, BackgroundJobs& jobs, FileGrants& grants, QWidget& window);

    /// The models that the selection is in, as they were last imported.
    Requests selectedModels() const;
    bool hasSelectedModel() const;
    /// In the background, and then as one step. It first asks for each file that is no longer there, or
    /// that the scene may not read.
    void reimport(Requests requests);
    void reimportFromOtherFile(NodeId top);

signals:
    /// Follows a re-import with another unit or up axis.
    void resized();

private:
    struct Outcome;

    void askForFile(Requests requests, const QString& old, const QString& title);
    void start(const Requests& requests);
    void askAboutRefused(const Requests& requests, const QString& name, const std::shared_ptr<Outcome>& outcome);
    void finish(const Requests& requests, const QString& name, Outcome& outcome);
    void followScene(const SceneDiff& diff);
    void updateOffer();

    Document& document_;
    Notices& notices_;
    BackgroundJobs& jobs_;
    FileGrants& grants_;
    QWidget& window_;
    FilePrompts prompts_;
    Requests running_;
    std::map<QString, DiskWatcher> watchers_;
    std::set<QString> changedFiles_;
};

} // namespace orrery
