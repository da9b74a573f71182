#pragma once

#include "editor/animation/curve_plot.h"
#include "editor/animation/key_view.h"

namespace orrery {

/// Tracks as curves of value against time, with handles for the tangents of the selected keys.
class CurveEditor final : public KeyView {
    Q_OBJECT
public:
    CurveEditor(Document& document, TimeAxis& axis, KeyEditing& editing);

    /// On the first of its track's curves that is on show.
    QPointF positionOf(const KeyRef& key) const override;
    QPointF positionOf(const KeyRef& key, int component) const;
    /// The end of a selected key's tangent handle, if it has one there.
    std::optional<QPointF> handlePosition(const KeyRef& key, int component, KeySide side) const;
    /// The button in the list that isolates the channel.
    QRect buttonOf(const CurveChannel& channel) const;
    /// The curves on show.
    const std::vector<CurveChannel>& channels() const { return view().channels; }

private:
    struct View {
        std::vector<CurveChannel> isolated; // Empty shows all.
        std::vector<CurveChannel> channels;
        bool isPartial = false; // There are too many to draw.
        ValueAxis values;
        bool followsCurves = true; // Until the user zooms or pans.
        bool areChannelsStale = true;
        bool isFitStale = true;
    };

    /// Brought up to date when it is read, so that a hidden editor costs nothing.
    View& view() const;
    void listChannels() const;
    CurvePlot plot() const;
    bool isShown(const CurveChannel& channel) const;
    std::vector<CurvePlot::Handle> handles() const;

    void paintLane(QPainter& painter) const override;
    void paintKeys(QPainter& painter) const override;
    void paintListLine(QPainter& painter, const TrackList::Line& line) const override;
    void paintGutter(QPainter& painter) const override;

    std::vector<KeyRef> keysAt(const QPointF& point) const override;
    std::vector<KeyRef> keysIn(const QRectF& box) const override;
    std::vector<KeyRef> allKeys() const override;
    std::optional<TrackRow> rowAt(const QPointF& point) const override;
    std::optional<Drag> handleDrag(const QPointF& point) override;
    Qt::CursorShape handleCursor() const override { return Qt::SizeVerCursor; }
    Drag keyDrag(const QPointF& point) override;
    std::function<void(double)> verticalPan() override;
    void clickTrack(const TrackList::Line& line, const QMouseEvent& event) override;
    QString trackTip() const override { return tr("Click a track or a channel to show it alone, and again for all"); }
    void showAll() override;
    void wheelEvent(QWheelEvent* event) override;

    mutable View view_;
};

} // namespace orrery
