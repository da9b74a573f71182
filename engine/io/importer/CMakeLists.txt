# What all readers share, and those that need no Assimp. Only the importer's own process and the fuzzer link it.
orrery_layer(importing
    FOLDERS . gltf gltf/compression gltf/physics polygons robots robots/mjcf
    BELOW orrery_io orrery_timeline
    # Draco's library exports another version of tinygltf, and so must come after ours.
    USES meshoptimizer::meshoptimizer PkgConfig::PugiXml PkgConfig::Stb PkgConfig::TinyGltf PkgConfig::WebP
        PkgConfig::Draco)

# The only program that links Assimp.
orrery_sources(sources program assimp assimp/dialects)
add_executable(orrery-import ${sources})
target_link_libraries(orrery-import
    PRIVATE orrery_importing orrery_warnings PkgConfig::Assimp PkgConfig::Minizip)
orrery_compile_by_folder(orrery-import)
