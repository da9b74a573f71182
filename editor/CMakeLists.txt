orrery_widget_layer(editor
    FOLDERS . animation endpoints files flat menus panels physics probe script terrain tools
    BELOW orrery_viewer orrery_authoring)
