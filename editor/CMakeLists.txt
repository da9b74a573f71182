orrery_widget_layer(editor
    FOLDERS . files panels menus tools
        animation flat models phase_screens physics pose probe script sweep terrain
    BELOW orrery_viewer orrery_authoring orrery_sweep)
