cmake_minimum_required(VERSION 3.25)
project(Orrery VERSION 0.1.0 LANGUAGES CXX)

option(ORRERY_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
option(BUILD_TESTING "Build the tests" ON)
option(ORRERY_FUZZ "Build the fuzzers, and instrument everything for them; needs Clang" OFF)

include(packaging/toolchain.cmake)
include(packaging/dependencies.cmake)

add_subdirectory(recorders)
add_subdirectory(engine)
add_subdirectory(resources)
add_subdirectory(viewer)
add_subdirectory(editor)
add_subdirectory(app)
include(packaging/install.cmake)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
