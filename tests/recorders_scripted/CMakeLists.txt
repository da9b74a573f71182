# The Python module and the Godot add-on, each with its real engines, read back through the program.

set(environment "ORRERY=$<TARGET_FILE:orrery>" "PYTHONPATH=${PROJECT_SOURCE_DIR}/recorders/python"
    "PYTHONDONTWRITEBYTECODE=1" "ORRERY_BUILD=${PROJECT_BINARY_DIR}" "CMAKE=${CMAKE_COMMAND}")

function(orrery_python_suite name interpreter)
    if("recorders/${name}" MATCHES "${ORRERY_SUITES}")
        add_test(NAME recorders/${name} COMMAND ${interpreter} ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
        set_tests_properties(recorders/${name} PROPERTIES TIMEOUT 600 ENVIRONMENT "${environment}")
    endif()
endfunction()

find_program(ORRERY_PYTHON python3 HINTS /usr/bin REQUIRED)
orrery_python_suite(python ${ORRERY_PYTHON})
orrery_python_suite(godot ${ORRERY_PYTHON})
orrery_python_suite(mujoco ${CMAKE_CURRENT_SOURCE_DIR}/in_engines.sh)
orrery_python_suite(pybullet ${CMAKE_CURRENT_SOURCE_DIR}/in_engines.sh)
