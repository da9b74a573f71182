orrery_layer(capture
    FOLDERS . nodes
    BELOW orrery_authoring orrery_io)
