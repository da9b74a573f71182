orrery_layer(export
    SOURCES baking.cpp curve.cpp looks.cpp model_export.cpp obj.cpp omissions.cpp outline.cpp output_files.cpp
            placed_meshes.cpp ply.cpp stl.cpp switches.cpp takes.cpp thinner.cpp
            gltf/animations.cpp gltf/asset.cpp gltf/materials.cpp gltf/meshes.cpp gltf/nodes.cpp gltf/optics.cpp
            gltf/skins.cpp
    BELOW orrery_simulation orrery_io
    PRECOMPILE <deque> <set> <condition_variable> <nlohmann/json.hpp> <QString>)

set_source_files_properties(gltf/asset.cpp PROPERTIES COMPILE_DEFINITIONS ORRERY_VERSION="${PROJECT_VERSION}")
