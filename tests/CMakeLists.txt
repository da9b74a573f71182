# Tests are compiled far more often than they are slow.
add_compile_options(-O0)

add_library(orrery_test_support STATIC
    support/checks.cpp support/counting_backend.cpp support/scenes.cpp support/suite.cpp
    support/written_capture.cpp)
target_link_libraries(orrery_test_support PUBLIC orrery_stage orrery_opening Qt6::Test orrery_warnings)
orrery_compile_by_folder(orrery_test_support)

add_library(orrery_kept_libraries OBJECT EXCLUDE_FROM_ALL support/kept_libraries.cpp)

set(ORRERY_SUITES "." CACHE STRING "A regular expression for the suites to build")

# orrery_tests(NAME [WINDOWS] SUITES folder/x_test.cpp ... [SOURCES helpers] [USES targets])
# Adds a test program, and the ctest entry `folder/x` for each suite. WINDOWS gives it a QApplication and an X server.
function(orrery_tests name)
    cmake_parse_arguments(TESTS "WINDOWS" "" "SUITES;SOURCES;USES" ${ARGN})
    list(FILTER TESTS_SUITES INCLUDE REGEX "${ORRERY_SUITES}")
    add_executable(${name} ${PROJECT_SOURCE_DIR}/tests/support/main.cpp ${TESTS_SUITES} ${TESTS_SOURCES})
    target_link_libraries(${name} PRIVATE orrery_test_support ${TESTS_USES})
    orrery_compile_by_folder(${name})
    orrery_moc(${name} ${TESTS_SUITES})
    add_dependencies(${name} orrery-import)

    set(launcher)
    set(display 90)
    set(timeout 600)
    if(ORRERY_SANITIZE)
        set(timeout 1800)
        target_link_libraries(${name} PRIVATE orrery_kept_libraries)
    endif()
    set(environment "DISPLAY=unset:" "WAYLAND_DISPLAY=unset:" "QTEST_FUNCTION_TIMEOUT=set:${timeout}000")
    if(TESTS_WINDOWS)
        target_compile_definitions(${name} PRIVATE ORRERY_TEST_WINDOWS)
        target_link_libraries(${name} PRIVATE Qt6::Widgets)
        list(APPEND environment "QT_QPA_PLATFORM=set:xcb" "QT_SCALE_FACTOR=unset:")
    endif()

    foreach(file IN LISTS TESTS_SUITES)
        string(REGEX REPLACE "^(.*tests/)?(.*)_test\\.cpp$" "\\2" suite ${file})
        if(TESTS_WINDOWS)
            # Two xvfb-run that look for a free display from the same number can choose the same one.
            math(EXPR display "${display} + 10")
            # A server that resets signals xvfb-run, which can then fail in the middle of cleaning up.
            set(launcher xvfb-run -n ${display} -a -s "-screen 0 1600x1000x24 -noreset")
        endif()
        add_test(NAME ${suite} COMMAND ${launcher} $<TARGET_FILE:${name}> ${suite}
            WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
        set_tests_properties(${suite} PROPERTIES TIMEOUT ${timeout} ENVIRONMENT_MODIFICATION "${environment}")
    endforeach()
endfunction()

file(GLOB engine_suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(FILTER engine_suites EXCLUDE REGEX "^(viewer|editor|window)/")
file(GLOB experiments CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} conformance/accuracy/*.cpp)
orrery_tests(engine_tests
    SUITES ${engine_suites}
    SOURCES authoring/random_edits.cpp portable/example_hashes.cpp portable/solver_scenes.cpp script/lua_manual.cpp
        ${experiments}
    USES orrery_why orrery_authoring orrery_script orrery_shrink orrery_sweep Qt6::Gui meshoptimizer::meshoptimizer
        PkgConfig::Draco)
if(cli MATCHES "${ORRERY_SUITES}")
    add_dependencies(engine_tests orrery)
endif()

include(window.cmake)
add_subdirectory(recorders/programs)
add_dependencies(engine_tests recorded_programs)
add_subdirectory(bench)
add_subdirectory(fuzz)
add_subdirectory(recorders_scripted)

add_executable(solver_hashes EXCLUDE_FROM_ALL portable/solver_main.cpp portable/solver_scenes.cpp)
target_link_libraries(solver_hashes PRIVATE orrery_backends orrery_warnings)
add_library(one_thread OBJECT EXCLUDE_FROM_ALL portable/one_thread.cpp) # For check_solver.sh.
target_link_libraries(one_thread PRIVATE orrery_dynamics orrery_warnings)
add_executable(example_hashes EXCLUDE_FROM_ALL portable/example_main.cpp portable/example_hashes.cpp)
target_link_libraries(example_hashes PRIVATE orrery_behaviours orrery_opening orrery_warnings)
