target_sources(orrery_viewer PRIVATE
    coverage.cpp scene_values_panel.cpp sight_overlay.cpp snapshot_export.cpp transmitter_choice.cpp)
