#include "engine/io/export/export_formats.h"

#include "engine/io/export/writers.h"
#include "engine/io/scene_files.h"

#include <array>

namespace orrery {
namespace {

std::string asProse(std::span<const std::string> words, std::string_view conjunction) {
    return fmt::format("{} {} {}", fmt::join(words.first(words.size() - 1), ", "), conjunction, words.back());
}

} // namespace

std::span<const ExportFormat> exportFormats() {
    static constexpr auto formats = std::to_array<ExportFormat>({
        {.suffix = "glb",
         .name = "glTF binary",
         .write = exporting::writeGlb,
         .isAnimated = true,
         .writePhysics = exporting::writeGlbWithPhysics},
        {.suffix = "gltf",
         .name = "glTF with separate files",
         .write = exporting::writeGltf,
         .isAnimated = true,
         .writePhysics = exporting::writeGltfWithPhysics},
        {.suffix = "obj", .name = "Wavefront OBJ", .write = exporting::writeObj},
        {.suffix = "stl", .name = "STL", .write = exporting::writeStl},
        {.suffix = "ply", .name = "PLY", .write = exporting::writePly},
    });
    return formats;
}

std::string momentFormatNames(std::string_view conjunction) {
    std::vector<std::string> names;
    for (const ExportFormat& format : exportFormats())
        if (!format.isAnimated)
            names.push_back(QString::fromStdString(std::string(format.suffix)).toUpper().toStdString());
    return asProse(names, conjunction);
}

std::string exportSuffixes() {
    std::vector<std::string> suffixes{fmt::format(".{}", sceneSuffix)};
    for (const ExportFormat& format : exportFormats())
        suffixes.push_back(fmt::format(".{}", format.suffix));
    return asProse(suffixes, "or");
}

} // namespace orrery
