# What `cmake --install` copies, and the Debian package that `cpack` makes of it.

include(GNUInstallDirs)
set(share ${CMAKE_INSTALL_DATADIR})
set(here ${CMAKE_CURRENT_LIST_DIR})
set(docs ${share}/doc/orrery)

install(TARGETS orrery DESTINATION bin)
# Where the program looks for it, relative to itself.
install(TARGETS orrery-import DESTINATION lib/orrery)

install(FILES ${here}/desktop/local.orrery.Orrery.desktop DESTINATION ${share}/applications)
install(FILES ${here}/desktop/local.orrery.Orrery.metainfo.xml DESTINATION ${share}/metainfo)
install(FILES ${here}/desktop/orrery-mime.xml DESTINATION ${share}/mime/packages RENAME orrery.xml)
install(FILES resources/icons/orrery.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
install(FILES ${here}/completion/orrery.bash DESTINATION ${share}/bash-completion/completions RENAME orrery)
install(FILES ${here}/completion/_orrery DESTINATION ${share}/zsh/vendor-completions)
install(FILES ${here}/completion/orrery.fish DESTINATION ${share}/fish/vendor_completions.d)
install(DIRECTORY resources/examples DESTINATION ${share}/orrery)
install(FILES README.md CHANGELOG.md DESTINATION ${docs})
install(DIRECTORY docs DESTINATION ${docs})

add_subdirectory(recorders/python)
add_subdirectory(recorders/godot)

# The program writes its own manual page, from the same table as `--help`.
install(CODE "execute_process(COMMAND \"$<TARGET_FILE:orrery>\" --manual-page COMMAND gzip -9n
    OUTPUT_FILE \"${PROJECT_BINARY_DIR}/orrery.1.gz\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${PROJECT_BINARY_DIR}/orrery.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME orrery)
set(CPACK_PACKAGE_CONTACT "The Orrery project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "3D scene editor in which physics scrubs like keyframes")
set(CPACK_PACKAGE_DESCRIPTION "Each edit re-simulates the physics worlds that it affects in the background,
and the playhead can go to any moment. A ray can be cast at that moment, and
one that misses says why.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time, and so escapes the scan of linked libraries.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-dejavu-core, fonts-inter, libegl-mesa0 | libegl-vendor, libgl1-mesa-dri, \
libglx-mesa0 | libglx-vendor, libqt6svg6, qt6-qpa-plugins")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ffmpeg)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS qt6-wayland)
include(CPack)
