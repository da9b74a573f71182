#pragma once

#include "editor/animation/track_list.h"
#include "viewer/timeline/time_row.h"

#include <functional>

namespace orrery {

/// The gestures that the dope sheet and the curve editor have in common. Each says where its keys are.
class KeyView : public TimeRow {
    Q_OBJECT
public:
    /// The key's track must be on show.
    virtual QPointF positionOf(const KeyRef& key) const = 0;
    QSize sizeHint() const override { return {600, 5 * TrackList::rowHeight}; }

protected:
    /// What a pressed button goes on to do.
    struct Drag {
        QString label; // Of the undo step; empty if it edits nothing.
        std::function<void(const QPointF& offset, Qt::KeyboardModifiers modifiers)> move;
        std::function<void()> click; // If it is released where it was pressed.
    };

    /// How near to a key or a handle the pointer has to be, in pixels.
    static constexpr double reach = 7;

    KeyView(Document& document, TimeAxis& axis, KeyEditing& editing, int listWidth);

    Document& document() const { return document_; }
    const Scene& scene() const { return document_.scene(); }
    KeyEditing& editing() const { return editing_; }
    TrackList& list() { return list_; }
    const TrackList& list() const { return list_; }
    bool isDragging() const { return press_.has_value(); }
    /// A time dragged by some pixels: on a frame, unless Ctrl is held.
    double draggedTime(double time, double pixels, Qt::KeyboardModifiers modifiers) const;
    void paintHint(QPainter& painter, const QString& text, Qt::Alignment alignment = Qt::AlignCenter) const;

    virtual void paintLane(QPainter& painter) const = 0;
    /// Over the playhead, which is where keys are made.
    virtual void paintKeys(QPainter& painter) const = 0;
    virtual void paintListLine(QPainter& painter, const TrackList::Line& line) const;
    virtual void paintGutter(QPainter& /*painter*/) const {}

    /// Those of the nearest mark within reach, which may stand for several.
    virtual std::vector<KeyRef> keysAt(const QPointF& point) const = 0;
    virtual std::vector<KeyRef> keysIn(const QRectF& box) const = 0;
    virtual std::vector<KeyRef> allKeys() const = 0;
    /// Where a double click adds a key.
    virtual std::optional<TrackRow> rowAt(const QPointF& point) const = 0;
    /// Of whatever else than a key can be dragged there.
    virtual std::optional<Drag> handleDrag(const QPointF& point) = 0;
    virtual Qt::CursorShape handleCursor() const = 0;
    /// Of the selection, by the key at this point.
    virtual Drag keyDrag(const QPointF& point) = 0;
    /// From the view as it is now.
    virtual std::function<void(double pixels)> verticalPan() = 0;
    virtual void clickTrack(const TrackList::Line& line, const QMouseEvent& event) = 0;
    /// Says what that click does.
    virtual QString trackTip() const = 0;
    /// For a point with no key.
    virtual QString laneTip(const QPointF& /*point*/) const { return {}; }
    virtual void showAll();

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    struct Press {
        Drag drag;
        Qt::MouseButton button = Qt::NoButton;
        QPointF point;
        std::vector<KeyRef> selectionBefore;
        bool hasMoved = false;
    };

    Drag pressList(const QMouseEvent& event);
    Drag pressLane(const QMouseEvent& event);
    Drag boxDrag(const QPointF& corner);
    Drag panDrag();
    void finishDrag(bool keep);
    /// Empty for a key that is left to the window.
    std::function<void()> commandFor(const QKeyEvent& event);
    QString tipAt(const QPointF& point) const;

    Document& document_;
    KeyEditing& editing_;
    TrackList list_;
    std::optional<Press> press_;
    std::optional<QRectF> box_;
    bool pressCancelledDrag_ = false; // So that it does not also open the menu.
};

} // namespace orrery
