# find_package(OrreryRecord) gives the target Orrery::record, for <orrery/record.h> and <orrery/record_bullet.h>.

if(NOT TARGET Orrery::record)
    include(CMakeFindDependencyMacro)
    find_dependency(Threads)
    get_filename_component(_orrery_include "${CMAKE_CURRENT_LIST_DIR}/../../../include" ABSOLUTE)
    add_library(Orrery::record INTERFACE IMPORTED)
    set_target_properties(Orrery::record PROPERTIES
        INTERFACE_INCLUDE_DIRECTORIES "${_orrery_include}" INTERFACE_LINK_LIBRARIES Threads::Threads)
    unset(_orrery_include)
endif()
