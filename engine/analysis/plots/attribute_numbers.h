#pragma once

#include "engine/playback/moment.h"

namespace orrery {

/// A name for each number that the inspector shows of it: one empty name for a plain number, and none if it is not
/// made of numbers.
std::vector<std::string> numberNamesOf(const AttributeInfo& attribute);
/// Those numbers at a moment: of a node, of its material, or for `noIndex` of the settings. NaN stands for none.
std::vector<double> numbersAt(const Moment& moment, std::size_t occurrence, const AttributeInfo& attribute,
                              bool isOfMaterial);

} // namespace orrery
