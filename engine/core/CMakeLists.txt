orrery_layer(core
    SOURCES allocator.cpp digest.cpp math.cpp mesh.cpp placement.cpp portable_math.cpp primitive_meshes.cpp text.cpp
            triangle_tree.cpp
    BELOW fmt::fmt glm::glm tl::expected Threads::Threads
    USES PkgConfig::XxHash)
