#pragma once

namespace orrery {

/// From now on, no world of this process is stepped by more threads than this. No result depends on it.
void limitThreadsOfAWorld(unsigned threads);

} // namespace orrery
