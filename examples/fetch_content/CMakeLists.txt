cmake_minimum_required(VERSION 3.25)
project(Game LANGUAGES CXX)

set(BRAZIER_URL "" CACHE STRING "Where git finds Brazier, such as file:///home/you/brazier")

include(FetchContent)
FetchContent_Declare(brazier GIT_REPOSITORY "${BRAZIER_URL}" GIT_TAG main)
FetchContent_MakeAvailable(brazier)

add_executable(game ../shapes.cpp)
target_link_libraries(game PRIVATE brazier::core)
