#pragma once

#include "engine/io/model_source.h"

#include <QWidget>

#include <tuple>

class QComboBox;
class QLabel;

namespace orrery {

class ElidedLabel;
class Workspace;

/// Such as "0.25 × 0.79 × 1.55 m", at rest and along the scene's axes. It reads every vertex.
QString describeModelSize(const Workspace& workspace, const Path& top);

/// Where the current node was imported from, with which unit and up axis, and how large that makes it.
class SourceSection : public QWidget {
    Q_OBJECT
public:
    explicit SourceSection(Workspace& workspace);

    bool isEmpty() const { return top_.empty(); }
    /// Leaves alone a choice that is still being imported.
    void refresh();
    /// Shows what the scene has, whatever was chosen.
    void dropChoice();

signals:
    void importRequested(const orrery::Path& top, const orrery::ModelSource& source);
    void otherFileRequested(const orrery::Path& top);

private:
    void showUnit(const ModelSource& source);
    void takeChoice();

    Workspace& workspace_;
    ElidedLabel* file_;
    QComboBox* unit_;
    QComboBox* up_;
    QLabel* size_;
    Path top_;
    /// What the controls were last set from.
    std::tuple<Path, ModelSource, Vec3, Quat, std::uint64_t> shown_;
};

} // namespace orrery
