#pragma once

#include "engine/analysis/accidents/accident.h"
#include "engine/playback/playback.h"

namespace orrery {

Problem problemOf(const Accident& accident, const Playback& playback, std::size_t world);

} // namespace orrery
