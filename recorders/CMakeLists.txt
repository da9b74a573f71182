include(packaging/join_header.cmake)

orrery_join_header(recorders/c/record.h)
orrery_join_header(recorders/bullet/record_bullet.h)
add_library(orrery_record INTERFACE)
target_include_directories(orrery_record INTERFACE ${PROJECT_BINARY_DIR}/include)
target_link_libraries(orrery_record INTERFACE Threads::Threads)
set_property(TARGET orrery_record PROPERTY ORRERY_VISIBLE_FOLDERS recorders_c recorders_preload)

# What follows goes into programs that were built without sanitizers.
add_compile_options(-fno-sanitize=all)
add_link_options(-fno-sanitize=all)
set(CMAKE_UNITY_BUILD OFF)

add_executable(jumper EXCLUDE_FROM_ALL example/jumper.cpp)
target_link_libraries(jumper PRIVATE PkgConfig::BulletFloat orrery_warnings)

# orrery_preloaded(NAME SOURCES files [USES libraries])
function(orrery_preloaded name)
    cmake_parse_arguments(PRELOADED "" "" "SOURCES;USES" ${ARGN})
    add_library(${name} MODULE ${PRELOADED_SOURCES})
    target_link_libraries(${name} PRIVATE ${PRELOADED_USES} orrery_warnings)
    target_link_options(${name} PRIVATE LINKER:--as-needed LINKER:--no-undefined
        LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/preload/exports.map)
    set_target_properties(${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
        CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    install(TARGETS ${name} DESTINATION lib/orrery COMPONENT recorders)
endfunction()

orrery_preloaded(recorder-bullet SOURCES preload/modules/bullet.cpp USES PkgConfig::BulletFloat)
orrery_preloaded(recorder-bullet-float64 SOURCES preload/modules/bullet.cpp USES PkgConfig::Bullet)
orrery_preloaded(recorder-box2d SOURCES preload/modules/box2d.cpp USES PkgConfig::Box2D)
orrery_preloaded(recorder SOURCES preload/shim/hooks.cpp preload/shim/linking.cpp preload/shim/session.cpp)
# It catches nothing, but the program's exceptions pass through it.
target_compile_options(recorder PRIVATE -fno-exceptions -fasynchronous-unwind-tables)
add_dependencies(recorder recorder-bullet recorder-bullet-float64 recorder-box2d)

# Tells the preloaded library which file a module was built for.
function(orrery_name_library definition package pattern)
    list(FILTER ${package}_LINK_LIBRARIES INCLUDE REGEX ${pattern})
    file(REAL_PATH ${${package}_LINK_LIBRARIES} file)
    cmake_path(GET file FILENAME name)
    target_compile_definitions(recorder PRIVATE ${definition}="${name}")
endfunction()

orrery_name_library(ORRERY_BULLET_FILE BulletFloat BulletCollision)
orrery_name_library(ORRERY_BULLET64_FILE Bullet BulletCollision)
orrery_name_library(ORRERY_BOX2D_FILE Box2D box2d)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(OrreryRecordConfigVersion.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
configure_file(packaging/orrery-record.pc.in orrery-record.pc @ONLY)
install(DIRECTORY ${PROJECT_BINARY_DIR}/include/orrery DESTINATION include COMPONENT recorders)
install(FILES packaging/OrreryRecordConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/OrreryRecordConfigVersion.cmake
    DESTINATION share/cmake/OrreryRecord COMPONENT recorders)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/orrery-record.pc DESTINATION share/pkgconfig COMPONENT recorders)
install(FILES example/jumper.cpp DESTINATION share/orrery/examples COMPONENT recorders)
