orrery_layer(simulation
    SOURCES body_parts.cpp contact_replay.cpp encounters.cpp fields.cpp moment.cpp plan.cpp playback.cpp query.cpp
            recorder.cpp recording.cpp run.cpp run_cache.cpp scheduler.cpp simulation.cpp stepper.cpp world_digest.cpp
            world_spec.cpp
    BELOW orrery_physics orrery_timeline)
