#pragma once

#include "editor/document.h"
#include "editor/fork/ghost_file.h"
#include "engine/capture/fork/fork.h"

namespace orrery {

class BackgroundJobs;

/// Forks the scene's captures at the playhead, in the background, as one undo step.
class Forking : public QObject {
public:
    static constexpr auto topic = "fork";

    Forking(Document& document, BackgroundJobs& jobs, Notices& notices, GhostFile& ghost, QWidget& window);

    void forkAt(double time);

private:
    void apply(const Fork& fork);
    void followHistory();

    Document& document_;
    BackgroundJobs& jobs_;
    Notices& notices_;
    GhostFile& ghost_;
    QWidget& window_;
    std::optional<double> forkedAt_;
    bool showsCapture_ = false;
};

} // namespace orrery
