orrery_layer(geometry
    FOLDERS . voxels
    BELOW orrery_core)
