// Records any physics engine into a capture that Orrery opens. C99 or C++, on POSIX, with nothing to link.
// The manual is recording.md, and the file is described in capture-format.md.
//
// - Any thread may make any call. A null capture or world makes a call do nothing.
// - Whatever is passed in is copied, and a null text is an empty one.
// - Axes are right-handed, and angles are in radians.
// - Names that start with `orr` or `Orr`, and not with `orrery` or `Orrery`, are private.
#pragma once

#include "recorders/c/api.h"
#include "recorders/c/defaults.h"
#include "recorders/c/notes.h"
#include "recorders/c/steps.h"
