orrery_layer(snapshot
    SOURCES line_of_sight.cpp scene_snapshot.cpp snapshot_json.cpp
    BELOW orrery_analysis orrery_io)
