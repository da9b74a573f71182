# Lua's library as one object, in which calls to these functions go to the taps in interpreter.cpp.
set(tapped_functions pow fmod memcmp strcoll snprintf __snprintf_chk lua_geti lua_next
    _Z9luaS_hashPKcmj
    _Z12luaO_str2numPKcP6TValue
    _Z10luaT_gettmP5Table3TMSP7TString
    _Z15luaT_gettmbyobjP9lua_StatePK6TValue3TMS
    _Z15luaT_getvarargsP9lua_StateP8CallInfoP10StackValuei
    _Z12luaD_poscallP9lua_StateP8CallInfoi
    _Z14luaH_finishsetP9lua_StateP5TablePK6TValueS5_PS3_)
list(TRANSFORM tapped_functions PREPEND --wrap=)
find_library(LUA_ARCHIVE liblua5.4-c++.a HINTS ${Lua_LIBDIR} REQUIRED)
# Other linkers also redirect calls within one file, which would change what is counted.
find_program(GNU_LINKER ld.bfd REQUIRED)
add_custom_command(OUTPUT tapped_lua.o
    COMMAND ${GNU_LINKER} --relocatable ${tapped_functions} --whole-archive ${LUA_ARCHIVE} -o tapped_lua.o
    DEPENDS ${LUA_ARCHIVE}
    VERBATIM)

add_library(orrery_lua_headers INTERFACE)
target_include_directories(orrery_lua_headers SYSTEM INTERFACE ${Lua_INCLUDE_DIRS})

orrery_layer(behaviours
    BELOW orrery_playback orrery_io
    USES orrery_lua_headers ${CMAKE_DL_LIBS})
target_sources(orrery_behaviours PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/tapped_lua.o)

orrery_layer(script
    FOLDERS authoring
    BELOW orrery_behaviours orrery_authoring orrery_export orrery_opening orrery_snapshot orrery_stage orrery_trajectory
    USES orrery_lua_headers)
