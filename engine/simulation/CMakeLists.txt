orrery_layer(simulation
    SOURCES body_parts.cpp checkpoint.cpp comparison.cpp contact_replay.cpp encounters.cpp fields.cpp moment.cpp
            pinned_probes.cpp plan.cpp plan_bodies.cpp plan_joints.cpp plan_scripts.cpp playback.cpp query.cpp
            query_explanation.cpp query_target.cpp query_text.cpp recorder.cpp recording.cpp recording_budget.cpp run.cpp run_cache.cpp
            scheduler.cpp scripted_world.cpp scripting.cpp simulation.cpp spill_file.cpp stepper.cpp stepper_bodies.cpp
            stepper_commands.cpp stored_bytes.cpp stored_frame.cpp verification.cpp waiting.cpp
            world_digest.cpp world_spec.cpp
    BELOW orrery_physics orrery_timeline)
