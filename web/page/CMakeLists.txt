# The studio's service as one WebAssembly file with no glue code.
compile_in_groups(brazier_formats read "/io/read/" morph "/io/morph/")
compile_in_groups(brazier_studio small .)
target_compile_options(brazier_formats PUBLIC "-include${CMAKE_CURRENT_SOURCE_DIR}/wasm/library_gaps.h")

file(GLOB sources CONFIGURE_DEPENDS wasm/*.cpp)
add_executable(service ${sources})
set_target_properties(service PROPERTIES SUFFIX .wasm UNITY_BUILD ON)
target_link_libraries(service PRIVATE brazier_studio brazier_codecs fmt::fmt nlohmann_json::nlohmann_json)
target_compile_options(service PRIVATE -Os)
# At -O1 Binaryen is not run. It would take a minute, to save a tenth of the download.
target_link_options(service PRIVATE -O1 -Wl,--strip-debug -sASSERTIONS=0 -sERROR_ON_UNDEFINED_SYMBOLS=0
  -sWARN_ON_UNDEFINED_SYMBOLS=0)
