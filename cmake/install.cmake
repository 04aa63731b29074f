# What `cmake --install` gives, and the .deb that CPack makes of it.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/brazier")

# Each library has a file of targets to itself, so that a user of the core never meets what brazier::io links.
function(brazier_install_library name)
  foreach(part IN ITEMS ${name} ${ARGN})
    set_target_properties(brazier_${part} PROPERTIES EXPORT_NAME ${part})
    install(TARGETS brazier_${part} EXPORT ${name} INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  endforeach()
  install(EXPORT ${name} NAMESPACE brazier:: FILE brazier-${name}.cmake DESTINATION "${package_folder}")
endfunction()

brazier_install_library(core)
if(BRAZIER_IO)
  brazier_install_library(io subtitles media system formats)
  install(TARGETS brazier)
  foreach(list codec_modules media_modules subtitle_modules)
    get_directory_property(${list} DIRECTORY src/io DEFINITION ${list})
  endforeach()
endif()
if(BRAZIER_C)
  brazier_install_library(c)
  # Its paths are relative to itself, so that the installed files can be moved.
  file(RELATIVE_PATH headers_from_pc "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  configure_file(cmake/brazier.pc.in brazier.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/brazier.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endif()
install(DIRECTORY include/brazier TYPE INCLUDE)
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/brazier" RENAME copyright)
set(notices "${PROJECT_BINARY_DIR}/THIRD-PARTY-LICENSES")
execute_process(COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${notices}" -P "${CMAKE_CURRENT_LIST_DIR}/notices.cmake"
  COMMAND_ERROR_IS_FATAL ANY)
install(FILES "${notices}" DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/brazier")
install(DIRECTORY docs/ examples DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/brazier")

configure_file(cmake/brazier-config.cmake.in package/brazier-config.cmake @ONLY)
# What is released keeps working, so a request for any earlier version is met.
write_basic_package_version_file(package/brazier-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(DIRECTORY "${PROJECT_BINARY_DIR}/package/" DESTINATION "${package_folder}")

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_NAME brazier)
  set(CPACK_PACKAGE_CONTACT "The Brazier authors")
  set(CPACK_PACKAGE_DESCRIPTION "The brazier command and its studio, and the C++ and C libraries.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-dejavu-core)
  # Video needs ffmpeg. The headers are for those who link brazier::core, and the suggested ones for brazier::io.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, libhwy-dev, libtomlplusplus-dev, libfmt-dev")
  string(JOIN ", " CPACK_DEBIAN_PACKAGE_SUGGESTS pkgconf libtbb-dev libdeflate-dev libwebp-dev libpng-dev
    libjpeg-dev libxml2-dev libpango1.0-dev librsvg2-dev libgdk-pixbuf-2.0-dev libgif-dev libass-dev libopenexr-dev)
  include(CPack)
endif()
