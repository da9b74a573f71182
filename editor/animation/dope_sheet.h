#pragma once

#include "editor/animation/key_view.h"

namespace orrery {

/// Keys as marks in time, a row to a track, under each node's summary and lifespan. A push is an arrowhead.
class DopeSheet final : public KeyView {
    Q_OBJECT
public:
    DopeSheet(Document& document, TimeAxis& axis, KeyEditing& editing);

    /// Without an attribute, it is that time on the node's own row.
    QPointF positionOf(const KeyRef& key) const override;

private:
    void paintLane(QPainter& painter) const override;
    void paintLifespan(QPainter& painter, const TrackList::Line& line) const;
    void paintPush(QPainter& painter, const TrackList::Line& line) const;
    void paintChanges(QPainter& painter, const TrackList::Line& line) const;
    void paintKeys(QPainter& painter) const override;
    void paintRepeats(QPainter& painter, const TrackList::Line& line) const;
    void paintKeysOf(QPainter& painter, const TrackList::Line& line) const;

    std::vector<KeyRef> keysAt(const QPointF& point) const override;
    std::vector<KeyRef> keysIn(const QRectF& box) const override;
    std::vector<KeyRef> allKeys() const override;
    std::optional<TrackRow> rowAt(const QPointF& point) const override;
    std::optional<Drag> handleDrag(const QPointF& point) override;
    std::optional<Drag> clipDrag(const TrackList::Line& line, const QPointF& point);
    std::optional<Drag> pushDrag(const TrackList::Line& line, const QPointF& point);
    Qt::CursorShape handleCursor() const override { return Qt::SizeHorCursor; }
    QString laneTip(const QPointF& point) const override;
    Drag keyDrag(const QPointF& point) override;
    std::function<void(double)> verticalPan() override;
    void clickTrack(const TrackList::Line& line, const QMouseEvent& event) override;
    QString trackTip() const override { return tr("Click to select the keys of this track"); }

    /// It ends with the timeline for a node that never despawns.
    QRectF lifespanBar(const TrackList::Line& line) const;
};

} // namespace orrery
