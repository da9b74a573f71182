#pragma once

#include "editor/document.h"
#include "editor/pose/mechanism_choice.h"
#include "viewer/viewport/layer.h"

namespace orrery {

/// The edits of the Pose panel and the Pose tool.
///
/// A drag leaves the scene alone until it ends, since every edit of a key sends physics back to simulate up to the
/// playhead. This layer draws the links at their new pose instead, and goes on doing so until physics has caught up.
class PoseEditing : public ViewportLayer {
    Q_OBJECT
public:
    PoseEditing(Document& document, MechanismChoice& choice);

    Document& document() const { return document_; }
    double time() const { return document_.keying().time; }
    /// Of the current mechanism, which must exist.
    JointValues pose() const;

    void beginDrag();
    /// An undo, another edit or a move of the playhead ends it too.
    bool isDragging() const { return drag_.has_value(); }
    void dragTo(JointValues values, std::vector<std::size_t> axes);
    void dragAxis(std::size_t axis, double value);
    /// As one step.
    void endDrag();
    void cancelDrag();

    void setAxis(std::size_t axis, double value);
    void toggleKey(std::size_t axis);
    void keyAll();
    void reset();
    void toggleBase();
    void refuse(const Error& error);

    void decorate(Picture& picture) override;

signals:
    void previewChanged();

private:
    struct Drag {
        JointValues from;
        std::vector<std::size_t> axes; // That it has moved.
    };
    struct Preview {
        JointValues values;
        std::shared_ptr<const Playback> playback; // Others may hear of a new one, and draw it, before this does.
        std::shared_ptr<const Moment> source;
        std::shared_ptr<const Moment> posed;
    };

    /// Refuses if there is no mechanism.
    void edit(const QString& label, const std::function<Result<Scene>(const Mechanism&)>& change);
    void applyPose(const QString& label, const JointValues& values, std::span<const std::size_t> axes);

    Document& document_;
    Workspace& workspace_;
    MechanismChoice& choice_;
    std::optional<Drag> drag_;
    std::optional<Preview> preview_;
};

} // namespace orrery
