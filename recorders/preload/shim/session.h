#pragma once

#include "recorders/preload/module.h"

/// This process's dealings with `orrery record`.
namespace orrery::preload {

const Host& host();
/// False without `orrery record`, once the recording has been refused or has ended, and in a fork of the one that has
/// it.
bool mayRecord();
[[gnu::format(printf, 1, 2)]] void remark(const char* format, ...);

} // namespace orrery::preload
