target_sources(orrery_viewer PRIVATE)
