find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
# A build that has no pkg-config, as for the web, makes this target itself.
if(NOT TARGET PkgConfig::brazier_zip)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(brazier_zip REQUIRED IMPORTED_TARGET libzip)
endif()

brazier_sources(sources "${CMAKE_CURRENT_SOURCE_DIR}")
add_library(brazier_studio STATIC ${sources})
target_include_directories(brazier_studio PUBLIC ..)
brazier_compile_in_groups(brazier_studio setup .)
target_link_libraries(brazier_studio
  PUBLIC brazier::formats
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json PkgConfig::brazier_zip)
