#pragma once

#include "viewer/render/picture.h"

#include <QColor>

class QFont;

namespace orrery {

struct Theme {
    QColor window;
    QColor panel; // Lists and canvases.
    QColor field; // Inputs and buttons.
    QColor border;
    QColor text;
    QColor dimText;
    QColor accent;
    QColor selected; // In the viewport and among keys.
    QColor keyed;
    QColor simulated;
    QColor error;
    std::array<QColor, 3> axes;
    Backdrop backdrop;
    bool isDark = true;

    /// A world's colour, readable on this theme's panels.
    QColor world(std::size_t index) const;
};

/// Read it when painting: widgets repaint when it changes.
const Theme& theme();
/// Styles the whole application.
void applyTheme(bool dark);
QFont interfaceFont();
QColor mixed(const QColor& base, const QColor& tint, float share);

/// While it lives, `theme` gives this one on its thread, whatever the application's is or becomes.
class ThreadTheme {
public:
    explicit ThreadTheme(bool dark);
    ThreadTheme(const ThreadTheme&) = delete;
    ThreadTheme& operator=(const ThreadTheme&) = delete;
    ~ThreadTheme();

private:
    Theme own_;
    const Theme* outer_;
};

} // namespace orrery
