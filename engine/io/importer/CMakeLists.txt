# What both readers share, and the glTF reader. Only the importer's own process and the fuzzer link it.
orrery_layer(importing
    SOURCES companions.cpp images.cpp mesh_part.cpp model_draft.cpp reframe.cpp tidy.cpp
            gltf/accessors.cpp gltf/animations.cpp gltf/file.cpp gltf/hierarchy.cpp gltf/materials.cpp gltf/meshes.cpp
            gltf/optics.cpp gltf/reader.cpp gltf/specular_glossiness.cpp
    BELOW orrery_io
    USES PkgConfig::Stb PkgConfig::TinyGltf
    PRECOMPILE <set> <QFileInfo> <tiny_gltf.h>)

# The only program that links Assimp.
add_executable(orrery-import main.cpp)
target_sources(orrery-import PRIVATE
    assimp/clips.cpp assimp/collada.cpp assimp/collada_morphs.cpp
    assimp/conversions.cpp assimp/convert.cpp assimp/fbx.cpp assimp/file_system.cpp
    assimp/frame.cpp assimp/gltf_one.cpp assimp/maps.cpp assimp/materials.cpp assimp/meshes.cpp assimp/nodes.cpp
    assimp/normals.cpp assimp/optics.cpp assimp/source.cpp assimp/takes.cpp assimp/three_ds.cpp assimp/tree.cpp
    assimp/welding.cpp)
target_link_libraries(orrery-import
    PRIVATE orrery_importing orrery_timeline orrery_warnings PkgConfig::Assimp PkgConfig::Minizip)
target_precompile_headers(orrery-import PRIVATE ${ORRERY_COMMON_HEADERS} <QFileInfo> <assimp/scene.h>)
