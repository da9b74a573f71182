target_sources(orrery_viewer PRIVATE
    csv_export.cpp event_model.cpp event_page.cpp plot_data.cpp plot_legend.cpp plot_page.cpp problem_model.cpp
    problem_page.cpp row_list.cpp scan_runner.cpp scan_table.h)
