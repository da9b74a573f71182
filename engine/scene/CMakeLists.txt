orrery_layer(scene
    SOURCES attribute.cpp attribute_table.cpp diff.cpp edits.cpp graph.cpp hierarchy.cpp hills.cpp node.cpp
            occurrences.cpp paths.cpp scene.cpp scene_builder.cpp shape.cpp structures.cpp terrain.cpp track.cpp value.cpp
            voxel_block.cpp voxel_surface.cpp voxels.cpp
    BELOW orrery_core)
