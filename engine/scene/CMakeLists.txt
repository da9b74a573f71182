orrery_layer(scene
    SOURCES attribute.cpp attribute_table.cpp diff.cpp edits.cpp graph.cpp hierarchy.cpp node.cpp occurrences.cpp
            paths.cpp scene.cpp scene_builder.cpp shape.cpp terrain.cpp track.cpp value.cpp voxels.cpp
    BELOW orrery_core)
