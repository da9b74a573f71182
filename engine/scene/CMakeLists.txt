orrery_layer(scene
    SOURCES attribute.cpp attribute_table.cpp clip_playing.cpp clips.cpp diff.cpp edits.cpp freezer.cpp graph.cpp hierarchy.cpp hills.cpp image_size.cpp look_attributes.cpp
            node.cpp physics_attributes.cpp
            occurrences.cpp paths.cpp scene.cpp scene_builder.cpp shape.cpp sources.cpp structures.cpp terrain.cpp track.cpp value.cpp
            voxel_block.cpp voxel_surface.cpp voxels.cpp
    BELOW orrery_core)
