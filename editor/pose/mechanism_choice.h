#pragma once

#include "engine/authoring/posing/mechanism.h"
#include "viewer/workspace.h"

namespace orrery {

/// The mechanism that the window poses: that of the selection, else the last one, else the first that has axes. They
/// are looked for only when someone asks, and stay valid until the scene changes.
class MechanismChoice : public QObject {
    Q_OBJECT
public:
    explicit MechanismChoice(Workspace& workspace);

    Workspace& workspace() const { return workspace_; }
    /// Null if the scene has none.
    const Mechanism* current();
    const Mechanism* around(std::size_t occurrence) { return mechanismAround(all(), occurrence); }
    void choose(const Mechanism& mechanism);

signals:
    void changed();

private:
    std::span<const Mechanism> all();
    Path baseOf(const Mechanism& mechanism) const;

    Workspace& workspace_;
    std::shared_ptr<const Timeline> timeline_; // That they are of.
    std::vector<Mechanism> all_;
    std::optional<const Mechanism*> current_;
    Path base_; // Of the last one.
    bool isSelectionNew_ = false;
};

} // namespace orrery
