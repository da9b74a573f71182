#pragma once

#include "editor/animation/track_rows.h"
#include "editor/document.h"

namespace orrery {

/// What the dope sheet and the curve editor share: the tracks on show, the selected keys and the commands on them.
class KeyEditing : public QObject {
    Q_OBJECT
public:
    explicit KeyEditing(Document& document);

    /// Valid until the scene or the selection of nodes next changes.
    const std::vector<TrackRow>& rows() const;
    /// In order. A key leaves it when it leaves the scene or the rows.
    const std::vector<KeyRef>& selection() const { return selection_; }
    bool isSelected(const KeyRef& key) const;
    void select(std::vector<KeyRef> keys);

    /// As the document's own, and they select the edited keys.
    void apply(const QString& label, const Result<KeysEdited>& edited);
    void preview(const Result<KeysEdited>& edited);

    /// With the values that the row's tracks have then.
    void insert(const TrackRow& row, double time);
    void remove();
    void copy();
    void cut();
    bool canPaste() const { return !clip_.isEmpty(); }
    /// At the playhead.
    void paste();
    /// To the playhead, or to just after the keys if they start there.
    void duplicate();
    void setEase(Ease ease);
    void resetTangents();

signals:
    void rowsChanged();
    void selectionChanged();

private:
    void refresh();

    Document& document_;
    mutable std::optional<std::vector<TrackRow>> rows_;
    std::vector<KeyRef> selection_;
    KeyClip clip_;
};

} // namespace orrery
