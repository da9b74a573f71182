#pragma once

#include "editor/editor.h"
#include "editor/pose/mechanism_choice.h"
#include "engine/trajectory/trajectory.h"

#include <QDialog>
#include <QPointer>

#include <deque>

namespace orrery {

class BackgroundJobs;
class DocumentFiles;

/// Reads trajectories in the background, one after another, and makes each one step. It asks about angles that have no
/// unit, unless they can only be degrees.
class TrajectoryImport : public QObject {
    Q_OBJECT
public:
    TrajectoryImport(Editor& editor, MechanismChoice& choice, DocumentFiles& files, BackgroundJobs& jobs,
                     QWidget& window);

    void chooseFile();
    /// It waits for any scene or model that is being read.
    void import(const QString& path, std::optional<AngleUnit> angles = std::nullopt);

private:
    struct Request {
        QString path;
        std::optional<AngleUnit> angles;
    };
    using Read = std::shared_ptr<const Trajectory>;

    void startNext();
    void read(const Request& request);
    void askForUnit(const QString& path, const Read& trajectory, const UnitGuess& guess);
    void apply(const QString& path, const Read& trajectory, AngleUnit unit);
    void report(const QString& name, const Trajectory& trajectory, const Warnings& warnings);

    Editor& editor_;
    MechanismChoice& choice_;
    DocumentFiles& files_;
    BackgroundJobs& jobs_;
    QWidget& window_;
    std::deque<Request> waiting_;
    QPointer<QDialog> question_;
    std::uint64_t scenesReplaced_ = 0;
};

} // namespace orrery
