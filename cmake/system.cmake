# brazier_sources(VARIABLE FOLDER) lists the sources under a folder, less those of the other kind of system.
function(brazier_sources variable folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp" "${folder}/*.rc")
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "_posix[.]cpp$")
    # Compiled with others as one source, they would pass on the macros of <windows.h>.
    file(GLOB_RECURSE own "${folder}/*_windows.cpp")
    set_source_files_properties(${own} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  else()
    list(FILTER sources EXCLUDE REGEX "windows[.](cpp|rc)$")
  endif()
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

if(WIN32)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN)
endif()
if(MINGW)
  # On Windows, GCC puts AVX vectors on a stack that it has not aligned for them.
  add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wa,-muse-unaligned-vector-move>")
  # A library compiled as one source has more sections than an ordinary object file can number.
  add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wa,-mbig-obj>")
endif()
