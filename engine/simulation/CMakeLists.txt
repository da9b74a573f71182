orrery_layer(simulation
    SOURCES body_parts.cpp moment.cpp plan.cpp playback.cpp raycast.cpp recording.cpp run.cpp run_cache.cpp
            scheduler.cpp simulation.cpp world_spec.cpp
    BELOW orrery_physics orrery_timeline)
