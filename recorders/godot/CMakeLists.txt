# An add-on for each version of Godot, made of the shared scripts and its own.

foreach(version IN ITEMS godot3 godot4)
    install(DIRECTORY shared/ ${version}/ DESTINATION share/orrery/${version}/addons/orrery_recorder)
endforeach()
