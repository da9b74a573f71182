orrery_layer(analysis
    SOURCES collision_checks.cpp csv.cpp ending_checks.cpp events.cpp findings.cpp measurements.cpp path_names.cpp
            problems.cpp quantities.cpp scan.cpp script_log.cpp series.cpp stated_problems.cpp world_walk.cpp
    BELOW orrery_simulation)
