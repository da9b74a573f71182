#pragma once

#include "engine/core/result.h"
#include "viewer/notices.h"

namespace orrery {

/// A reader's message, with the window's way to allow a file in place of the command line's.
QString readingSentence(const std::string& message);

/// The first few warnings under a heading, with a button that lists them all over `window` if there are more.
Notice warningsNotice(const QString& heading, const Warnings& warnings, QWidget& window);

} // namespace orrery
