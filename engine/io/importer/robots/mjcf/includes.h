#pragma once

#include "engine/io/importer/robots/xml.h"

namespace orrery::robots::mjcf {

/// Puts the contents of each included file in the place of its `<include>`.
void spliceIncludes(Element& root, XmlFiles& files);

} // namespace orrery::robots::mjcf
