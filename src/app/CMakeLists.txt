find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(brazier ${sources})
set_target_properties(brazier PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_include_directories(brazier PRIVATE ..)
target_link_libraries(brazier PRIVATE brazier::io fmt::fmt CLI11::CLI11)
