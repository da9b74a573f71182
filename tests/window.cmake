file(GLOB window_suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
    viewer/*_test.cpp editor/*_test.cpp window/*_test.cpp)
orrery_tests(window_tests WINDOWS
    SUITES ${window_suites}
    SOURCES authoring/random_edits.cpp window/driver.cpp window/monkey.cpp
    USES orrery_window)
if(window/capture_recording MATCHES "${ORRERY_SUITES}")
    add_dependencies(window_tests orrery)
endif()
