target_sources(orrery_editor PRIVATE phase_screens.cpp)
