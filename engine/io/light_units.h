#pragma once

namespace orrery {

/// The lux or candelas in a model file that a `light.intensity` of 1 stands for.
inline constexpr double lumensPerWatt = 683;

} // namespace orrery
