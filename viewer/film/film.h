#pragma once

#include "engine/core/progress.h"
#include "viewer/film/film_file.h"
#include "viewer/film/shot.h"

namespace orrery {

/// Renders a shot as `renderFrames` does, into a file that appears whole or not at all. What can be known to go wrong
/// is reported before anything slow begins.
Status renderFilm(Shot shot, const FilmFile& file, const Progress& progress);

} // namespace orrery
