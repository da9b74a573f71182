target_sources(orrery_editor PRIVATE probe_editing.cpp)
