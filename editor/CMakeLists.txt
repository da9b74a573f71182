orrery_widget_layer(editor
    FOLDERS . files panels menus tools
        animation capture flat fork models phase_screens physics pose probe script sweep terrain viewpoints diagnosis
    BELOW orrery_viewer orrery_authoring orrery_shrink orrery_sweep)
