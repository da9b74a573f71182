target_sources(orrery_viewer PRIVATE
    aimed_probe.cpp cures.cpp miss_search.cpp near_miss.cpp probe.cpp probe_form.cpp probe_history.cpp probe_layer.cpp probe_panel.cpp
    probe_report.cpp probe_strip.cpp probe_tool.cpp query_drawing.cpp report_view.cpp sighting.cpp)
