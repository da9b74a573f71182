orrery_layer(trajectory
    BELOW orrery_authoring orrery_io
    USES ${CSV_LIBRARY})
