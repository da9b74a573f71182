target_sources(orrery_editor PRIVATE)
