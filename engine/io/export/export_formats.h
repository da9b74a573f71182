#pragma once

#include "engine/core/result.h"

#include <span>

namespace orrery {

namespace exporting {
struct Order;
}

struct ExportFormat {
    std::string_view suffix;
    std::string_view name;
    Status (*write)(const exporting::Order&);
    bool isAnimated = false;                                   // It holds the whole timeline, and not one moment.
    Status (*writePhysics)(const exporting::Order&) = nullptr; // With bodies and joints in place of their motion.
};

std::span<const ExportFormat> exportFormats();
/// Those that hold one moment: "OBJ, STL or PLY", if the conjunction is "or".
std::string momentFormatNames(std::string_view conjunction);
/// Of all that can be written: ".orrery, .glb, ... or .ply".
std::string exportSuffixes();

} // namespace orrery
