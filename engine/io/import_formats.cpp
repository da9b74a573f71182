#include "engine/io/import_formats.h"

#include <QFileInfo>

#include <algorithm>
#include <vector>

namespace orrery {

std::span<const ImportFormat> importFormats() {
    static const std::vector<ImportFormat> formats{
        {.name = "glTF",
         .suffixes = {"glb", "gltf", "vrm"},
         .reader = FormatReader::Gltf,
         .mediaTypes = {"model/gltf+json", "model/gltf-binary"},
         .textSuffixes = {"gltf"}},
        {.name = "FBX", .suffixes = {"fbx"}},
        {.name = "Collada",
         .suffixes = {"dae", "zae"},
         .mediaTypes = {"model/vnd.collada+xml"},
         .textSuffixes = {"dae"}},
        {.name = "Wavefront OBJ",
         .suffixes = {"obj"},
         .reader = FormatReader::Obj,
         .mediaTypes = {"model/obj"},
         .lacksUnits = true},
        {.name = "STL",
         .suffixes = {"stl"},
         .reader = FormatReader::Stl,
         .mediaTypes = {"model/stl"},
         .lacksUnits = true},
        {.name = "PLY", .suffixes = {"ply"}, .reader = FormatReader::Ply, .lacksUnits = true},
        {.name = "3D Studio", .suffixes = {"3ds"}, .mediaTypes = {"image/x-3ds"}},
        {.name = "3MF", .suffixes = {"3mf"}, .mediaTypes = {"model/3mf"}},
        {.name = "BVH motion capture", .suffixes = {"bvh"}, .textSuffixes = {"bvh"}, .lacksUnits = true},
        {.name = "URDF robot", .suffixes = {"urdf", "xacro"}, .reader = FormatReader::Robot},
        {.name = "MuJoCo MJCF", .suffixes = {"xml", "mjcf"}, .reader = FormatReader::Robot},
        {.name = "Capture",
         .suffixes = {"mcap"},
         .reader = FormatReader::Capture,
         .mediaTypes = {"application/x-orrery-capture"}},
        {.suffixes = {"off"}, .reader = FormatReader::Off, .lacksUnits = true},
        {.suffixes = QString("ac amf ase blend dxf ifc lwo md2 md3 md5mesh ms3d smd x x3d").split(' '),
         .textSuffixes =
             QString("ac ase csm dxf irr irrmesh md5anim md5camera md5mesh nff ogex raw smd x3d xml").split(' ')},
    };
    return formats;
}

const ImportFormat* importFormatOf(const QString& file) {
    const QString suffix = QFileInfo(file).suffix().toLower();
    const auto formats = importFormats();
    const auto found =
        std::ranges::find_if(formats, [&](const ImportFormat& each) { return each.suffixes.contains(suffix); });
    return found == formats.end() ? nullptr : &*found;
}

} // namespace orrery
