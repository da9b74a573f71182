target_sources(orrery_editor PRIVATE flat_view.cpp)
