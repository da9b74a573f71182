target_sources(orrery_editor PRIVATE layer_grid.cpp layer_panel.cpp push_tool.cpp)
