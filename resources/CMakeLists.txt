file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} examples/*.orrery icons/* shaders/* *.qss)
add_library(orrery_resource_objects OBJECT)
target_link_libraries(orrery_resource_objects PRIVATE Qt6::Core)
qt_add_resources(orrery_resource_objects orrery PREFIX / FILES ${files})

# Nothing refers to these objects by name, so a linker would leave them out of a static library.
add_library(orrery_resources INTERFACE)
target_link_libraries(orrery_resources INTERFACE $<TARGET_OBJECTS:orrery_resource_objects> Qt6::Core)
add_dependencies(orrery_resources orrery_resource_objects)
