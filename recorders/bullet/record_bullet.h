// Records a whole Bullet world into a capture that Orrery opens. C++17, in either of Bullet's precisions.
// The manual is recording.md. Start at `orrery::BulletRecorder`; what is in `orrery::detail` is private.
#pragma once

#include "recorders/bullet/recorder.h"
