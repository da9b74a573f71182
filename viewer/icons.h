#pragma once

#include "engine/scene/node.h"

#include <QColor>
#include <QIcon>

namespace orrery {

/// A file of the icons resource folder, drawn in the theme's text colour unless given another.
QIcon icon(std::string_view name, const QColor& color = {});
std::string_view iconNameOf(const Node& node);

} // namespace orrery
