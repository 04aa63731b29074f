# All that is compiled to WebAssembly. scripts/build-web runs this with emscripten's toolchain.
cmake_minimum_required(VERSION 3.25)
project(BrazierWeb LANGUAGES C CXX)

set(BRAZIER_SOURCES "" CACHE PATH "The sources of the studio's libraries. Without them, only the player is built")

# use_headers(PACKAGE TARGET HEADER DEFINITION) answers find_package(PACKAGE) with the system's headers alone, as its
# libraries are for another processor. A link to their folder keeps the system's C library, beside it, out of sight.
function(use_headers package target header definition)
  cmake_path(GET header PARENT_PATH folder)
  find_path(${package}_headers ${header} PATHS /usr/local/include /usr/include /opt/homebrew/include
    NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include")
  file(CREATE_LINK "${${package}_headers}/${folder}" "${PROJECT_BINARY_DIR}/include/${folder}" SYMBOLIC)
  file(TOUCH "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}-config.cmake")
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE "${PROJECT_BINARY_DIR}/include")
  target_compile_definitions(${target} INTERFACE ${definition})
endfunction()

use_headers(hwy hwy::hwy hwy/highway.h HWY_COMPILE_ONLY_STATIC)
use_headers(tomlplusplus tomlplusplus::tomlplusplus toml++/toml.h
  "TOML_ENABLE_FORMATTERS=0;TOML_FLOAT_CHARCONV=1;TOML_INT_CHARCONV=1")
# Naming a separator, the comma, keeps fmt from asking the locale for one. Each kind of number is more code.
use_headers(fmt fmt::fmt fmt/format.h
  "FMT_HEADER_ONLY;FMT_STATIC_THOUSANDS_SEPARATOR=44;FMT_USE_INT128=0;FMT_USE_FLOAT128=0;FMT_USE_LONG_DOUBLE=0")

add_compile_options(-O2 -DNDEBUG $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)
add_compile_options(-msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext -fwasm-exceptions)
add_link_options(-fwasm-exceptions --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=1MB)
set(BRAZIER_C ON)
set(CMAKE_UNITY_BUILD ON)
if(BRAZIER_SOURCES)
  set(BRAZIER_FORMATS ON)
  use_headers(nlohmann_json nlohmann_json::nlohmann_json nlohmann/json.hpp JSON_NO_IO)
  include(codecs.cmake)
  add_library(PkgConfig::brazier_zip ALIAS libzip)
endif()
add_subdirectory(.. brazier)

# With -Os or -Oz, emscripten forbids all inlining, which makes loops several times slower.
set(for_size -Oz -finline-functions "-include${PROJECT_SOURCE_DIR}/float_charconv.h")

# compile_in_groups(TARGET [GROUP PATTERN]...) is brazier_compile_in_groups, with the group "small" optimised for size.
function(compile_in_groups target)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  brazier_compile_in_groups(${target} ${ARGN})
  brazier_group_options(${target} small ${for_size})
endfunction()

# The element's script must stay small. So outside the kernels, only the files where every frame spends its time are
# optimised for speed, and those that visit every cell of a fuel that moves get a middle way.
compile_in_groups(brazier_core small . kernels /core/kernels/
  cells "/core/(color/color_math|fuel/(fuel_mask|posing)|engines/(flow/(airflow|detour|flame_space)|volume/(blast|source)))"
  frames "/core/(grid/|paint/(fuel_paint|glow|smoke_painter|sparks)|engines/flow/(coarse_noise|heat_buffer|sharp_light))"
  frames "/core/engines/volume/(advector|air|camera|daylight|flames|magnifier|noise_tile|voxels)[.]")
brazier_group_options(brazier_core cells -Os -finline-functions)
# The engines copy and fill a few bytes at a time, and each bulk instruction is a call out of WebAssembly.
target_compile_options(brazier_core PRIVATE -mno-bulk-memory)

add_subdirectory(player)
if(BRAZIER_SOURCES)
  add_subdirectory(page)
endif()
