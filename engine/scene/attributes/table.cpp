#include "engine/scene/attribute.h"

#include <algorithm>
#include <array>

namespace orrery {
namespace {

/// The order of the table. The rows of one section are defined in one file, so they register in a known order.
constexpr std::array<std::string_view, 32> sections{
    "Transform", "Look",    "Shading",  "Maps",         "Shape",   "Skin",   "Morph",  "Clip",
    "Vehicle",   "Body",    "Collider", "Terrain",      "Joint",   "Axes",   "Drive",  "Resistance",
    "Probe",     "Push",    "Script",   "Phase screen", "Grid",    "Camera", "Light",  "Surface",
    "Time",      "Physics", "Layers",   "Picture",      "Capture", "Ghost",  "Source", "Node"};

std::vector<const AttributeInfo*>& table() {
    static std::vector<const AttributeInfo*> rows;
    return rows;
}

} // namespace

std::span<const AttributeInfo* const> attributeTable() {
    return table();
}

void registerAttribute(AttributeInfo& attribute) {
    static std::vector<AttributeInfo*> rows;
    const auto rank = [](const AttributeInfo* row) { return std::ranges::find(sections, row->section); };
    rows.insert(std::ranges::upper_bound(rows, rank(&attribute), {}, rank), &attribute);
    for (std::size_t row = 0; row < rows.size(); ++row)
        rows[row]->row = row;
    table().assign(rows.begin(), rows.end());
}

} // namespace orrery
