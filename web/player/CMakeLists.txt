# The C library as one WebAssembly file with no glue code.
set_target_properties(brazier_c PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_compile_options(brazier_c PRIVATE -Oz)

include(functions.cmake)
list(JOIN functions ",_brazier_" exports)

add_executable(core $<TARGET_OBJECTS:brazier_c>)
set_target_properties(core PROPERTIES SUFFIX .wasm)
target_link_libraries(core PRIVATE brazier::core)
# Functions that are left apart resemble one another, and pack better than a few long ones.
# Linking with -Oz would bring a memset that goes a byte at a time.
target_link_options(core PRIVATE -Os -sMALLOC=emmalloc -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=20
  -sEXPORTED_FUNCTIONS=_malloc,_free,_brazier_${exports})
