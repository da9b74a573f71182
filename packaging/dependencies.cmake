# The libraries that Orrery uses. packages.txt names the Debian package of each.

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets OpenGLWidgets Svg Test)
set(OpenGL_GL_PREFERENCE GLVND)
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
find_package(Threads REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tl-expected REQUIRED)

find_package(PkgConfig REQUIRED)
pkg_check_modules(Assimp REQUIRED IMPORTED_TARGET assimp)
pkg_check_modules(Box2D REQUIRED IMPORTED_TARGET box2d)
pkg_check_modules(Bullet REQUIRED IMPORTED_TARGET bullet-float64)
pkg_check_modules(Lua REQUIRED IMPORTED_TARGET lua5.4-c++)
pkg_check_modules(Stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(XxHash REQUIRED IMPORTED_TARGET libxxhash)
