find_package(fmt REQUIRED)

set(sources catalog.cpp fire.cpp fitting.cpp recipe.cpp status.cpp views.cpp)
if(EMSCRIPTEN)
  # Whoever links it names the functions to export, and the rest are dropped.
  add_library(brazier_c OBJECT ${sources})
else()
  add_library(brazier_c SHARED ${sources})
endif()
add_library(brazier::c ALIAS brazier_c)
set_target_properties(brazier_c PROPERTIES OUTPUT_NAME brazier VERSION ${PROJECT_VERSION} SOVERSION 0
  DEFINE_SYMBOL BRAZIER_BUILDS_LIBRARY LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}" UNITY_BUILD ON)
target_include_directories(brazier_c PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" PRIVATE ..)
target_link_libraries(brazier_c PRIVATE brazier::core fmt::fmt)
if(BRAZIER_IO)
  target_sources(brazier_c PRIVATE files.cpp)
  target_link_libraries(brazier_c PRIVATE brazier::io)
else()
  target_sources(brazier_c PRIVATE no_files.cpp)
endif()
brazier_compile_in_groups(brazier_c setup .)

# Hidden visibility would still let the standard library's templates out.
if(APPLE)
  target_link_options(brazier_c PRIVATE "LINKER:-exported_symbol,_brazier_*")
elseif(WIN32)
  set_target_properties(brazier_c PROPERTIES PREFIX "")
elseif(NOT EMSCRIPTEN)
  target_link_options(brazier_c PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
endif()
