orrery_layer(geometry
    FOLDERS . decomposition voxels
    BELOW orrery_core)
