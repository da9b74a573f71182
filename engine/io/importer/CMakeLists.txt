# The only program that links Assimp.
add_executable(orrery-import main.cpp)
target_sources(orrery-import PRIVATE assimp/conversions.cpp assimp/convert.cpp assimp/materials.cpp)
target_link_libraries(orrery-import PRIVATE orrery_io orrery_warnings PkgConfig::Assimp PkgConfig::Stb)
target_precompile_headers(orrery-import PRIVATE ${ORRERY_COMMON_HEADERS} <QFileInfo>)
