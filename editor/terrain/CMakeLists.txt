target_sources(orrery_editor PRIVATE brush.h brush_bar.cpp brush_cursor.cpp sculpt_tool.cpp)
