# How every target is compiled and linked.

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# A fused multiply-add rounds differently, so worlds would get different inputs on different processors.
add_compile_options(-ffp-contract=off)
include_directories(${PROJECT_SOURCE_DIR})

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
    add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>)
endif()

find_program(MOLD mold)
if(MOLD)
    add_link_options(-fuse-ld=mold)
endif()

set(ORRERY_SANITIZE "" CACHE STRING "The sanitizers to build with, as -fsanitize takes them")
if(ORRERY_SANITIZE)
    add_compile_options(-fsanitize=${ORRERY_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1
        -D_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=${ORRERY_SANITIZE})
endif()
if(ORRERY_FUZZ)
    add_compile_options(-g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
    add_link_options(-fsanitize=address,undefined)
endif()
if(ORRERY_SANITIZE OR ORRERY_FUZZ OR CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    add_compile_definitions(ORRERY_SANITIZED)
endif()

add_library(orrery_warnings INTERFACE)
# Designated initialisers leave fields at their defaults on purpose.
target_compile_options(orrery_warnings INTERFACE -Wall -Wextra -Wconversion -Wno-missing-field-initializers
    $<$<BOOL:${ORRERY_WARNINGS_AS_ERRORS}>:-Werror>)

set(ORRERY_COMMON_HEADERS <algorithm> <array> <functional> <map> <memory> <mutex> <optional> <span> <string>
    <unordered_map> <unordered_set> <variant> <vector> <fmt/format.h> <glm/glm.hpp> <glm/gtc/quaternion.hpp>
    <tl/expected.hpp>)

# orrery_sources(VARIABLE folders...)
function(orrery_sources variable)
    list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE sources)
    list(TRANSFORM ARGN APPEND /*.h OUTPUT_VARIABLE headers)
    file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${sources} ${headers})
    set(${variable} ${files} PARENT_SCOPE)
endfunction()

# orrery_layer(NAME [FOLDERS ...] [BELOW targets] [USES private libraries] [PRECOMPILE headers])
# A library of every source file in its folders, which are the current one by default.
function(orrery_layer name)
    cmake_parse_arguments(LAYER "" "" "FOLDERS;BELOW;USES;PRECOMPILE" ${ARGN})
    if(NOT LAYER_FOLDERS)
        set(LAYER_FOLDERS .)
    endif()
    orrery_sources(sources ${LAYER_FOLDERS})
    add_library(orrery_${name} STATIC ${sources})
    target_link_libraries(orrery_${name} PUBLIC ${LAYER_BELOW} PRIVATE ${LAYER_USES} orrery_warnings)
    target_precompile_headers(orrery_${name} PRIVATE ${ORRERY_COMMON_HEADERS} ${LAYER_PRECOMPILE})
    # Instrumented but unoptimised, these run fifty times slower. The others compile sooner that way.
    if(ORRERY_SANITIZE AND name MATCHES "^(core|physics|simulation)$")
        target_compile_options(orrery_${name} PRIVATE -O1)
    endif()
endfunction()

# A layer of widgets. It spends little time in its own code, and compiles much faster with less optimisation.
function(orrery_widget_layer name)
    orrery_layer(${name} ${ARGN} PRECOMPILE <set> <thread> <condition_variable> <QtCore/QTimer> <QtGui/QPainter>
        <QtGui/QMouseEvent> <QtWidgets/QApplication> <QtWidgets/QBoxLayout> <QtWidgets/QComboBox> <QtWidgets/QLabel>
        <QtWidgets/QLineEdit> <QtWidgets/QMenu> <QtWidgets/QToolButton>)
    set_target_properties(orrery_${name} PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
    target_compile_options(orrery_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()
