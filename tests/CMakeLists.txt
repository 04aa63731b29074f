find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(hwy REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit_tests ${sources})
target_include_directories(unit_tests PRIVATE . ../src)
target_link_libraries(unit_tests PRIVATE brazier::io brazier::c GTest::gmock_main rapidcheck hwy::hwy fmt::fmt potrace
  nlohmann_json::nlohmann_json PkgConfig::brazier_media)
# The tests' own code needs no speed, and optimising it would double the time to build.
target_compile_options(unit_tests PRIVATE $<IF:$<CONFIG:Release,Sanitized>,-O0,-O1>)
foreach(shard RANGE 2)
  add_test(NAME unit/${shard} COMMAND unit_tests --gtest_brief=1)
  set_tests_properties(unit/${shard} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1;GTEST_TOTAL_SHARDS=3;GTEST_SHARD_INDEX=${shard}")
endforeach()

# Each is a program of its own: one replaces operator new, and the other is all that ThreadSanitizer needs.
foreach(name allocation threads)
  add_executable(${name}_tests embed/${name}_test.cpp)
  target_include_directories(${name}_tests PRIVATE .)
  target_link_libraries(${name}_tests PRIVATE brazier::core GTest::gmock_main)
  target_compile_options(${name}_tests PRIVATE -O0)
  add_test(NAME embed/${name} COMMAND ${name}_tests --gtest_brief=1)
endforeach()

# Without libFuzzer the targets are only compiled, which keeps them up to date.
file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*.cpp)
foreach(source IN LISTS fuzzers)
  cmake_path(GET source STEM name)
  if(CMAKE_CXX_FLAGS MATCHES fuzzer-no-link)
    add_executable(fuzz_${name} "${source}")
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${name} OBJECT "${source}")
  endif()
  target_include_directories(fuzz_${name} PRIVATE ../src)
  target_link_libraries(fuzz_${name} PRIVATE brazier_studio brazier::io PkgConfig::brazier_media fmt::fmt
    nlohmann_json::nlohmann_json)
endforeach()
# The program is no library, so these are compiled again.
target_sources(fuzz_arguments PRIVATE ../src/app/mistyped.cpp ../src/app/recipe_options.cpp ../src/app/span.cpp)

# Debian's Python modules are installed for its own interpreter, which need not be the first on the PATH.
find_program(BRAZIER_PYTHON python3 HINTS /usr/bin REQUIRED)
find_program(BRAZIER_NODE node REQUIRED)

# brazier_suite(KIND PATTERN COMMAND...) makes a test of each file, so that ctest can run several at once.
function(brazier_suite kind pattern)
  file(GLOB files CONFIGURE_DEPENDS ${pattern})
  foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    add_test(NAME ${kind}/${name} COMMAND ${ARGN} "${file}" WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    set_tests_properties(${kind}/${name} PROPERTIES ENVIRONMENT "BRAZIER=$<TARGET_FILE:brazier>" TIMEOUT 900)
  endforeach()
endfunction()

brazier_suite(cli cli/test_*.py "${BRAZIER_PYTHON}" -B -m pytest -q -p no:cacheprovider)
brazier_suite(embed embed/test_*.py "${BRAZIER_PYTHON}" -B -m pytest -q -p no:cacheprovider)
brazier_suite(python python/test_*.py "${BRAZIER_PYTHON}" -B -m pytest -q -p no:cacheprovider)
brazier_suite(web web/*.test.js "${BRAZIER_NODE}" --test)

add_executable(next_lap stress/next_lap.cpp)
target_link_libraries(next_lap PRIVATE brazier::io)
add_test(NAME stress/any_recipe
  COMMAND "${BRAZIER_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/stress/any_recipe.py" "${PROJECT_BINARY_DIR}" 0:20 --jobs 1)

# Never built here: this tells clang-tidy and editors how this file compiles.
add_library(release_program OBJECT EXCLUDE_FROM_ALL release/program.cpp)
target_link_libraries(release_program PRIVATE brazier::io)

# Likewise: scripts/build-web builds these.
file(GLOB page_sources CONFIGURE_DEPENDS ../web/page/wasm/*.cpp ../web/player/*.cpp)
add_library(page_sources OBJECT EXCLUDE_FROM_ALL ${page_sources})
target_link_libraries(page_sources PRIVATE brazier_studio fmt::fmt nlohmann_json::nlohmann_json)
target_compile_options(page_sources PRIVATE -Wno-attributes)

add_test(NAME build-web COMMAND "${PROJECT_SOURCE_DIR}/scripts/build-web")
set_tests_properties(build-web PROPERTIES FIXTURES_SETUP web)
brazier_suite(player player/*.test.js "${BRAZIER_NODE}" --test)
brazier_suite(page page/*.test.js "${BRAZIER_NODE}" --test)
# The studio's tests again, with the static page as its host.
brazier_suite(page web/studio*.test.js "${CMAKE_COMMAND}" -E env BRAZIER_HOST=page "${BRAZIER_NODE}" --test)
get_directory_property(names TESTS)
list(FILTER names INCLUDE REGEX "^(player|page)/")
set_tests_properties(${names} PROPERTIES FIXTURES_REQUIRED web)
