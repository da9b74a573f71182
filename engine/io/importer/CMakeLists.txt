# What both readers share, and the glTF reader. Only the importer's own process and the fuzzer link it.
orrery_layer(importing
    FOLDERS . gltf
    BELOW orrery_io
    USES meshoptimizer::meshoptimizer PkgConfig::Draco PkgConfig::Stb PkgConfig::TinyGltf PkgConfig::WebP
    PRECOMPILE <set> <QFileInfo> <tiny_gltf.h>)

# The only program that links Assimp.
orrery_sources(sources program assimp)
add_executable(orrery-import ${sources})
target_link_libraries(orrery-import
    PRIVATE orrery_importing orrery_timeline orrery_warnings PkgConfig::Assimp PkgConfig::Minizip)
target_precompile_headers(orrery-import PRIVATE ${ORRERY_COMMON_HEADERS} <QFileInfo> <assimp/scene.h>)
