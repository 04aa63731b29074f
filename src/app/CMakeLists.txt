find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
# Debian describes httplib only to pkg-config, and Homebrew and conda-forge only to CMake.
find_package(httplib CONFIG QUIET)
if(NOT httplib_FOUND)
  pkg_check_modules(brazier_httplib REQUIRED IMPORTED_TARGET cpp-httplib)
  if(brazier_httplib_CFLAGS MATCHES OPENSSL_SUPPORT)
    # Its header then calls OpenSSL from our code, which its .pc file does not allow for.
    pkg_check_modules(brazier_crypto REQUIRED libcrypto)
    target_link_libraries(PkgConfig::brazier_httplib INTERFACE ${brazier_crypto_LINK_LIBRARIES})
  endif()
  add_library(httplib::httplib ALIAS PkgConfig::brazier_httplib)
endif()

brazier_sources(sources "${CMAKE_CURRENT_SOURCE_DIR}")
add_executable(brazier ${sources})
set_target_properties(brazier PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_include_directories(brazier PRIVATE ..)
brazier_compile_in_groups(brazier setup . options /main[.]cpp)
if(NOT MSVC)
  brazier_group_options(brazier options -O0) # CLI11 runs once, and takes longer to optimise than all the rest
endif()
target_link_libraries(brazier PRIVATE brazier_studio brazier::io fmt::fmt CLI11::CLI11 nlohmann_json::nlohmann_json
  httplib::httplib)
brazier_embed(brazier studio_files "${PROJECT_SOURCE_DIR}/web/studio" *.html *.css *.js *.svg)
