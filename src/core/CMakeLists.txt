find_package(hwy REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(fmt REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(brazier_core STATIC ${sources})
add_library(brazier::core ALIAS brazier_core)
target_compile_features(brazier_core PUBLIC cxx_std_20)
target_include_directories(brazier_core PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" PRIVATE ..)
target_link_libraries(brazier_core PRIVATE hwy::hwy tomlplusplus::tomlplusplus fmt::fmt)
# AVX3_DL has the byte permutes that make palettes fast. SSSE3 would add build time and serve almost nobody.
# ARM's SVE is left out too, and NEON serves: its vectors have no size, so they have no operators and fit in no array.
# Under the sanitizers, one kind of AVX-512 stands for both.
target_compile_definitions(brazier_core PRIVATE HWY_WANT_AVX3_DL BRAZIER_VERSION="${PROJECT_VERSION}"
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128$<$<CONFIG:Sanitized>:|HWY_AVX3>)")
brazier_embed(brazier_core preset_files "${PROJECT_SOURCE_DIR}/presets" *.toml)

brazier_compile_in_groups(brazier_core engines /core/engines/ kernels /core/kernels/
  setup "/core/(keys/|recipe/|color/color_text|formula/parser|fuel/(line_breaks|text_layout)|paint/(built_in_)?palette)"
  setup "/core/(engines/(engine_list|volume/(conditions|domain))|time/(replay|timeline))"
  setup "/core/scene/(fire|keyframe_warnings|picture|scene_keys|(layer_)?simulation)")
# Highway includes the kernels' source again for each instruction set.
brazier_group_source(kernels brazier_core kernels)
set_source_files_properties("${kernels}" PROPERTIES COMPILE_DEFINITIONS "HWY_TARGET_INCLUDE=\"${kernels}\"")
if(NOT CMAKE_UNITY_BUILD)
  file(GLOB kernels kernels/*.cpp)
endif()
# Left to itself, a compiler packs the scalar look-ups into vectors, which is a third slower.
set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS
  "$<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fno-tree-slp-vectorize;-fno-tree-vectorize>")
# UBSan's checks of each pointer keep even operator[] from being inlined. AddressSanitizer checks every access anyway.
foreach(group kernels engines loops)
  brazier_group_options(brazier_core ${group} $<$<CONFIG:Sanitized>:-fno-sanitize=null,alignment,pointer-overflow,object-size>)
endforeach()
