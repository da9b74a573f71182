#pragma once

#include "engine/playback/comparison.h"
#include "viewer/workspace.h"

namespace orrery {

/// What the current runs are compared with: those before the last physical edit, a held baseline, or another world.
/// It follows the edits while it shows nothing too, so that it can be switched on after one.
class Comparisons : public QObject {
    Q_OBJECT
public:
    enum class Mode : std::uint8_t { Off, Edit, Baseline, Worlds };

    explicit Comparisons(Workspace& workspace);

    Mode mode() const;
    /// One for each world that has changed, or one of the two worlds. They are of the workspace's playback.
    std::span<const Comparison> all();

    /// Ends an edit: what was shown since the last call, such as the previews of a drag, counts as one.
    void settle();

    bool showsEdits() const { return showsEdits_ && !worlds_; }
    void setShowsEdits(bool on);
    bool holdsBaseline() const { return baseline_ != nullptr; }
    /// Compares with the current runs from now on, whatever is edited.
    void setHoldsBaseline(bool on);
    /// The second is shown in the frame of the first. It ends when either leaves the scene.
    void setWorlds(const std::optional<std::pair<WorldId, WorldId>>& worlds);
    /// The indices of those that have bodies.
    std::vector<std::size_t> comparableWorlds() const;

signals:
    /// Other runs are compared.
    void changed();
    /// The search for first differences has come further.
    void progressed();

private:
    void startAfresh();
    void rebuild();
    void compare();
    void search();

    Workspace& workspace_;
    bool showsEdits_ = false;
    std::optional<std::pair<WorldId, WorldId>> worlds_;
    std::shared_ptr<const Playback> settled_; // These three are idle copies.
    std::shared_ptr<const Playback> previous_;
    std::shared_ptr<const Playback> baseline_;
    std::weak_ptr<const Playback> compared_;
    std::vector<Comparison> all_;
    QTimer searchTimer_;
};

} // namespace orrery
