#pragma once

#include "viewer/render/picture.h"

#include <QObject>

class QPainter;

namespace orrery {

struct OverlayChoice;

/// Something that the viewport, or a rendered frame, draws over its picture or adds to it.
class ViewportLayer : public QObject {
    Q_OBJECT
public:
    virtual void decorate(Picture& /*picture*/) {}
    /// In the view's pixels.
    virtual void paint(QPainter& /*painter*/, const Picture& /*picture*/) {}
    /// Adds what it shows now, so that a render can show the same. An aid to editing adds nothing.
    virtual void describe(OverlayChoice& /*choice*/) const {}
    /// Of a plain click that is about to select something. Returns whether it has taken the click.
    virtual bool click(const Picture& /*picture*/, const Vec2& /*pixel*/) { return false; }

signals:
    /// Asks for `paint` again. The picture stays as it is.
    void repaintNeeded();
};

struct Pointer {
    Vec2 at{0};
    Qt::KeyboardModifiers modifiers;
};

/// What the left button does in the viewport.
class ViewportTool : public ViewportLayer {
    Q_OBJECT
public:
    /// One line for the status bar.
    virtual QString hint() const = 0;
    virtual void hover(const Pointer& /*pointer*/) {}
    virtual void press(const Pointer& pointer) = 0;
    virtual void drag(const Pointer& /*pointer*/) {}
    virtual void release(const Pointer& /*pointer*/) {}
    /// On Esc. If the button is down, no `drag` or `release` follows.
    virtual void cancel() {}
};

} // namespace orrery
