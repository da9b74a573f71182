# The module is installed whole, so that pip can take it from there, and a path file shows it to the system's Python.

install(DIRECTORY orrery_recorder DESTINATION share/orrery/python PATTERN __pycache__ EXCLUDE)
install(FILES pyproject.toml DESTINATION share/orrery/python)

find_program(ORRERY_PYTHON python3 HINTS /usr/bin)
if(NOT ORRERY_PYTHON)
    return()
endif()
execute_process(COMMAND ${ORRERY_PYTHON} -c "import sysconfig; print(sysconfig.get_python_version(), end='')"
    OUTPUT_VARIABLE version)
file(CONFIGURE OUTPUT orrery_recorder.pth CONTENT "../../../share/orrery/python\n")

# Debian's Python looks in another folder for each kind of prefix, which is known only while installing.
string(CONFIGURE [[
    if(CMAKE_INSTALL_PREFIX MATCHES "/usr/?$")
        set(site python3/dist-packages)
    elseif(CMAKE_INSTALL_PREFIX MATCHES "/usr/local/?$")
        set(site python@version@/dist-packages)
    else()
        set(site python@version@/site-packages)
    endif()
    file(INSTALL "@CMAKE_CURRENT_BINARY_DIR@/orrery_recorder.pth" DESTINATION "${CMAKE_INSTALL_PREFIX}/lib/${site}")
]] code @ONLY)
install(CODE "${code}")
