target_sources(orrery_viewer PRIVATE log_focus.cpp log_layer.cpp log_model.cpp log_page.cpp log_report.cpp)
