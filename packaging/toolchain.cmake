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
option(CMAKE_UNITY_BUILD "Compile a folder at a time, not a file at a time" ON)

# A fused multiply-add rounds differently, so worlds would get different inputs on different processors.
add_compile_options(-ffp-contract=off)
include_directories(${PROJECT_SOURCE_DIR})

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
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
# Designated initialisers leave fields at their defaults on purpose. GCC takes the sources of a unity build for
# headers, in which a type of an unnamed namespace would be a mistake.
target_compile_options(orrery_warnings INTERFACE -Wall -Wextra -Wconversion -Wswitch-enum -Wno-missing-field-initializers
    $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage> $<$<BOOL:${ORRERY_WARNINGS_AS_ERRORS}>:-Werror>)

# orrery_folder_name(VARIABLE file)
function(orrery_folder_name variable file)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    cmake_path(GET file PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${folder} name)
    set(${variable} ${name} PARENT_SCOPE)
endfunction()

# Each folder of the target's sources becomes one translation unit, which parses and instantiates its headers once.
function(orrery_compile_by_folder target)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        orrery_folder_name(folder ${source})
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

# orrery_moc(TARGET files...)
# A header's code joins that of its folder, and a source includes its own as NAME.moc. Unlike AUTOMOC, this gives moc
# no include paths, so it does not read all of Qt again for each file.
function(orrery_moc target)
    set(outputs)
    set(home ${CMAKE_CURRENT_BINARY_DIR}/${target}_moc)
    foreach(file IN LISTS ARGN)
        orrery_folder_name(folder ${file})
        cmake_path(GET file STEM stem)
        set(output ${home}/${stem}.moc)
        if(file MATCHES "\\.h$")
            set(output ${home}/${folder}_${stem}.cxx)
            set_source_files_properties(${output} PROPERTIES UNITY_GROUP ${folder})
        endif()
        add_custom_command(OUTPUT ${output} DEPENDS ${file} VERBATIM
            COMMAND Qt6::moc --no-notes ${CMAKE_CURRENT_SOURCE_DIR}/${file} -o ${output})
        list(APPEND outputs ${output})
    endforeach()
    file(MAKE_DIRECTORY ${home})
    # As a target of their own, they need not wait for the libraries below.
    add_custom_target(${target}_moc DEPENDS ${outputs})
    add_dependencies(${target} ${target}_moc)
    target_sources(${target} PRIVATE ${outputs})
    target_include_directories(${target} PRIVATE ${home})
endfunction()

# orrery_confine_includes(TARGET targets below it...)
# Fails the build if one of its files includes a header that is neither its own nor of a layer below.
function(orrery_confine_includes target)
    get_target_property(sources ${target} SOURCES)
    list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
    set(folders)
    foreach(source IN LISTS sources)
        orrery_folder_name(folder ${source})
        list(APPEND folders ${folder})
    endforeach()
    foreach(below IN LISTS ARGN)
        if(TARGET ${below})
            get_property(inherited TARGET ${below} PROPERTY ORRERY_VISIBLE_FOLDERS)
            list(APPEND folders ${inherited})
        endif()
    endforeach()
    list(REMOVE_DUPLICATES folders)
    set_property(TARGET ${target} PROPERTY ORRERY_VISIBLE_FOLDERS ${folders})

    set(check ${PROJECT_SOURCE_DIR}/packaging/check_includes.cmake)
    add_custom_command(OUTPUT ${target}.checked DEPENDS ${sources} ${check} VERBATIM
        COMMAND ${CMAKE_COMMAND} -DLAYER=${target} "-DFILES=${sources}" "-DFOLDERS=${folders}"
            "-DORDER=$<TARGET_PROPERTY:${target},ORRERY_FOLDER_ORDER>" -P ${check}
        COMMAND ${CMAKE_COMMAND} -E touch ${target}.checked)
    add_custom_target(${target}_includes DEPENDS ${target}.checked)
    add_dependencies(${target} ${target}_includes)
endfunction()

# orrery_sources(VARIABLE folders...)
function(orrery_sources variable)
    list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE sources)
    list(TRANSFORM ARGN APPEND /*.h OUTPUT_VARIABLE headers)
    file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${sources} ${headers})
    set(${variable} ${files} PARENT_SCOPE)
endfunction()

# orrery_layer(NAME [FOLDERS ...] [BELOW targets] [USES private libraries])
# A library of every source file in its folders, which are the current one by default.
function(orrery_layer name)
    cmake_parse_arguments(LAYER "" "" "FOLDERS;BELOW;USES" ${ARGN})
    if(NOT LAYER_FOLDERS)
        set(LAYER_FOLDERS .)
    endif()
    orrery_sources(sources ${LAYER_FOLDERS})
    add_library(orrery_${name} STATIC ${sources})
    target_link_libraries(orrery_${name} PUBLIC ${LAYER_BELOW} PRIVATE ${LAYER_USES} orrery_warnings)
    orrery_compile_by_folder(orrery_${name})
    orrery_confine_includes(orrery_${name} ${LAYER_BELOW} ${LAYER_USES})
    # Instrumented but unoptimised, these run fifty times slower. The others compile sooner that way.
    if(ORRERY_SANITIZE AND name MATCHES "^(core|geometry|physics|dynamics|backends|world|recording)$")
        target_compile_options(orrery_${name} PRIVATE -O1)
    endif()
endfunction()

# A layer of widgets. It spends little time in its own code, and compiles much faster with less optimisation.
# Its FOLDERS are in order: each may include only those before it, so there are no cycles among them.
function(orrery_widget_layer name)
    orrery_layer(${name} ${ARGN})
    cmake_parse_arguments(LAYER "" "" "FOLDERS;BELOW;USES" ${ARGN})
    foreach(folder IN LISTS LAYER_FOLDERS)
        orrery_folder_name(folder ${folder}/file)
        set_property(TARGET orrery_${name} APPEND PROPERTY ORRERY_FOLDER_ORDER ${folder})
    endforeach()
    get_target_property(headers orrery_${name} SOURCES)
    list(FILTER headers INCLUDE REGEX "\\.h$")
    orrery_moc(orrery_${name} ${headers})
    target_compile_options(orrery_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()
