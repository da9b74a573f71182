#pragma once

#include "engine/playback/queries/aimed_probe.h"
#include "viewer/inspector/field.h"
#include "viewer/workspace.h"

namespace orrery {

/// Where a gesture points a probe, whatever its kind.
struct Aim {
    Line course;                   // Of a cast.
    Vec3 place{0};                 // Of an overlap.
    std::optional<double> reach;   // If the gesture gives one.
    std::optional<Line> sight;     // Through the pointer, if it was a click.
    std::size_t carrier = noIndex; // An occurrence to move along with.
};

struct ProbeEdit {
    QString label;
    std::function<void(ProbeQuery&)> change; // Not needed to commit or cancel.
    FieldEdit::Phase phase = FieldEdit::Phase::Whole;
};

/// The query that the window is asking, again at each moment that it shows. It is either loose, and no part of the
/// scene, or that of the pinned probe that was selected last.
class Probe : public QObject {
    Q_OBJECT
public:
    explicit Probe(Workspace& workspace);

    Workspace& workspace() const { return workspace_; }
    bool isAimed() const { return isLooseAimed_ || pinned() != noIndex; }
    /// These two are occurrences, or `noIndex`.
    std::size_t pinned() const { return workspace_.occurrences().find(pinned_); }
    std::size_t carrier() const;
    AimedProbe aimed() const;
    /// At the playhead. Until it is aimed, only its kind, size, mask and world matter.
    ProbeQuery asked() const;
    /// Empty until it is aimed. Its occurrences are those of the workspace's playback.
    const Result<QueryResult>& result();
    /// The line through the pointer, if a click aimed it.
    std::optional<Line> sight() const { return pinned() == noIndex ? sight_ : std::nullopt; }

    /// Makes it loose, with the kind, size, mask and world that it has.
    void aim(const Aim& aim);
    /// Makes it loose, and asks exactly this.
    void ask(ProbeQuery asked);
    /// Selects a pinned probe.
    void choose(std::size_t probe);
    void clear();
    /// Changes a loose probe, or asks for a change to a pinned one.
    void edit(const ProbeEdit& edit);

signals:
    void changed();
    /// It has been aimed, or another pinned probe has been selected.
    void chosen();
    void pinnedEdited(const orrery::ProbeEdit& edit);

private:
    void followScene();
    void followSelection();
    void unaim();
    void releasePinned();
    void forgetResult();
    void editLoose(const ProbeEdit& edit);
    void setLoose(ProbeQuery asked);
    Vec3 anchor() const;

    Workspace& workspace_;
    Path pinned_;

    bool isLooseAimed_ = false;
    Query loose_; // Its origin and end are relative to the anchor.
    Path carrier_;
    std::optional<WorldId> world_;
    std::optional<Line> sight_;
    std::optional<Vec3> otherOrigin_; // Where it goes on changing between a cast and an overlap.
    std::optional<double> typedReach_;
    std::optional<ProbeQuery> beforeDrag_;

    std::optional<Result<QueryResult>> result_;
};

/// Selects the row of the hierarchy that stands for an occurrence.
void selectOccurrence(Workspace& workspace, std::size_t occurrence);

} // namespace orrery
