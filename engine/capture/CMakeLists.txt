orrery_layer(capture
    FOLDERS . nodes fork compare
    BELOW orrery_authoring orrery_io)
