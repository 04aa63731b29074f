# Most of the time for a small source goes on its headers. So with CMAKE_UNITY_BUILD, a library is compiled as a few.

# brazier_compile_in_groups(TARGET [GROUP PATTERN]...) puts each source in the last group whose pattern it matches, or
# else in "loops". The group "setup" is for what never visits a pixel: optimising it hard would only take time.
function(brazier_compile_in_groups target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  set(groups loops . ${ARGN})
  while(groups)
    list(POP_FRONT groups group pattern)
    set(members ${sources})
    list(FILTER members INCLUDE REGEX "${pattern}")
    set_source_files_properties(${members} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
  endwhile()
  if(NOT MSVC)
    brazier_group_options(${target} setup $<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitized>:-O0>)
  endif()
endfunction()

# brazier_group_source(VARIABLE TARGET GROUP) names the source that CMake makes of a group.
function(brazier_group_source variable target group)
  get_target_property(folder ${target} BINARY_DIR)
  set(${variable} "${folder}/CMakeFiles/${target}.dir/Unity/unity_${group}_cxx.cxx" PARENT_SCOPE)
endfunction()

# brazier_group_options(TARGET GROUP OPTION...)
function(brazier_group_options target group)
  brazier_group_source(source ${target} ${group})
  set_property(SOURCE "${source}" TARGET_DIRECTORY ${target} APPEND PROPERTY COMPILE_OPTIONS ${ARGN})
endfunction()
