#pragma once

#include "engine/core/progress.h"
#include "viewer/film/shot.h"

#include <QImage>

namespace orrery {

/// Takes each frame in turn, and can end the render with an error.
using ImageTaker = std::function<Status(const QImage&)>;

/// Draws the frames of a shot on the calling thread, which can be any. It needs a QGuiApplication for its fonts, but
/// no display. The simulation must have been asked for as far as `Shot::simulatedUntil`.
Status renderFrames(const Shot& shot, const ImageTaker& take, const Progress& progress);

} // namespace orrery
