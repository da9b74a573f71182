# Run by orrery_confine_includes, with the FILES of a LAYER and the FOLDERS that they may include from.
cmake_minimum_required(VERSION 3.25)

foreach(file IN LISTS FILES)
    file(STRINGS ${file} lines REGEX "^#include \"")
    foreach(line IN LISTS lines)
        string(REGEX REPLACE "^#include \"(.*)/.*" "\\1" folder "${line}")
        string(MAKE_C_IDENTIFIER "${folder}" folder)
        if(NOT folder IN_LIST FOLDERS)
            message(SEND_ERROR "${file}: error: ${line} reaches outside ${LAYER} and the layers below it")
        endif()
    endforeach()
endforeach()
