orrery_layer(authoring
    SOURCES arithmetic.cpp arrange.cpp bake.cpp bodies.cpp checks.cpp clip_edits.cpp copying.cpp create.cpp duplicate.cpp edited.cpp
            flat.cpp frames.cpp joints.cpp keys.cpp movers.cpp names.cpp physics_edits.cpp prefabs.cpp probes.cpp rebase.cpp references.cpp
            reimport.cpp source_match.cpp source_merge.cpp structure.cpp terrain.cpp thinning.cpp
            transfer.cpp transform.cpp values.cpp
    BELOW orrery_simulation)
