cmake_minimum_required(VERSION 3.25)
project(Examples LANGUAGES C CXX)

if(NOT TARGET brazier::core)
  find_package(brazier 0.3 REQUIRED)
endif()

add_executable(frames frames.cpp)
target_link_libraries(frames PRIVATE brazier::core)

add_executable(shapes shapes.cpp)
target_link_libraries(shapes PRIVATE brazier::core)

if(TARGET brazier::io)
  add_executable(files files.cpp)
  target_link_libraries(files PRIVATE brazier::io)
endif()

if(TARGET brazier::c)
  add_executable(frames_c frames.c)
  target_link_libraries(frames_c PRIVATE brazier::c)
endif()

find_package(SDL2 QUIET)
if(SDL2_FOUND)
  add_executable(window window.cpp)
  target_link_libraries(window PRIVATE brazier::core SDL2::SDL2main SDL2::SDL2)
endif()
