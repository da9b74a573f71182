#pragma once

#include "viewer/host/feature_host.h"

namespace orrery {

/// Renders of images and video, and copies of the viewport.
void addFilm(FeatureHost& host);

} // namespace orrery
