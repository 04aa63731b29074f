find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(PNG REQUIRED)

# Each source is a program. They are built at -O2, which is what the plain versions in them are said to be.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(bench_${name} "${source}")
  set_target_properties(bench_${name} PROPERTIES OUTPUT_NAME ${name})
  target_include_directories(bench_${name} PRIVATE ../src ../tests)
  target_compile_options(bench_${name} PRIVATE -O2)
  target_link_libraries(bench_${name} PRIVATE brazier::io fmt::fmt hwy::hwy PNG::PNG potrace)
endforeach()
