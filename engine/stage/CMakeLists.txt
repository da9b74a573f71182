orrery_layer(stage
    SOURCES readings.cpp stage.cpp
    BELOW orrery_simulation)
