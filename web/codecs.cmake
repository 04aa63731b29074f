# The libraries of the studio's page, from the sources that scripts/build-web has unpacked in BRAZIER_SOURCES. Their own
# build files would spend minutes asking emscripten about a system that never varies.

set(configured "${CMAKE_CURRENT_BINARY_DIR}/codecs")
add_library(brazier_codecs INTERFACE)

# add_codec(PACKAGE FILES PATTERN... [EXCEPT REGEX] [ALONE REGEX] [HEADERS FOLDER]) compiles a package's files as one
# source, but for those whose names clash, which are compiled ALONE.
function(add_codec package)
  cmake_parse_arguments(PARSE_ARGV 1 codec "" "EXCEPT;ALONE;HEADERS" FILES)
  set(folder "${BRAZIER_SOURCES}/${package}")
  list(TRANSFORM codec_FILES PREPEND "${folder}/")
  file(GLOB sources ${codec_FILES})
  if(codec_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "(${codec_EXCEPT})[^/]*$")
  endif()
  add_library(${package} STATIC EXCLUDE_FROM_ALL ${sources})
  set_target_properties(${package} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  if(codec_ALONE)
    list(FILTER sources INCLUDE REGEX "(${codec_ALONE})[^/]*$")
    set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endif()
  target_include_directories(${package} SYSTEM PUBLIC "${folder}/${codec_HEADERS}" "${configured}/${package}")
  target_include_directories(${package} PRIVATE "${folder}")
  target_compile_options(${package} PRIVATE -w)
  target_link_libraries(brazier_codecs INTERFACE ${package})
endfunction()

add_codec(libdeflate FILES lib/*.c ALONE deflate_)
add_codec(giflib FILES dgif_lib.c gif_err.c gifalloc.c openbsd-reallocarray.c)
add_codec(zlib FILES *.c EXCEPT "gz|infback" ALONE "inf|crc32")

# Emscripten turns libwebp's SSE2 into WebAssembly's SIMD.
add_codec(libwebp FILES sharpyuv/*.c src/dec/*.c src/demux/*.c src/dsp/*.c src/enc/*.c src/utils/*.c HEADERS src
  EXCEPT "_mips|_msa|_neon|_sse41|_avx" ALONE ".")
target_compile_options(libwebp PRIVATE -msse2)

# Errors leave libpng and libjpeg as exceptions, and emscripten cannot have those and setjmp together.
add_codec(libpng1.6 FILES png*.c EXCEPT "pngtest|pngw")
file(READ "${BRAZIER_SOURCES}/libpng1.6/scripts/pnglibconf.h.prebuilt" options)
string(REGEX REPLACE "#define PNG_(SETJMP|STDIO|CONSOLE_IO|SIMPLIFIED|WRITE)[^\n]*" "" options "${options}")
file(CONFIGURE OUTPUT "${configured}/libpng1.6/pnglibconf.h" CONTENT "${options}" @ONLY)
target_link_libraries(libpng1.6 PRIVATE zlib)

add_codec(libjpeg-turbo FILES jaricom.c jcomapi.c jd*.c jerror.c jidct*.c jmem*.c jquant*.c jsimd_none.c jutils.c
  EXCEPT "-tj|jdatadst|565|ext[.]" ALONE ".")
block()
  set(JPEG_LIB_VERSION 62)
  set(LIBJPEG_TURBO_VERSION_NUMBER 2001005)
  set(BITS_IN_JSAMPLE 8)
  set(D_ARITH_CODING_SUPPORTED ON)
  set(MEM_SRCDST_SUPPORTED ON)
  set(INLINE inline)
  set(SIZE_T 4)
  foreach(header jconfig.h jconfigint.h jversion.h)
    configure_file("${BRAZIER_SOURCES}/libjpeg-turbo/${header}.in" "${configured}/libjpeg-turbo/${header}")
  endforeach()
endblock()

# Only its C library, which has half floats of its own if it is told of no Imath. We give it a compressor, so its own
# are never called, and are left undefined.
add_codec(openexr FILES src/lib/OpenEXRCore/*.c HEADERS src/lib/OpenEXRCore ALONE "."
  EXCEPT "internal_(b44|dwa|huf|piz|pxr24|rle|zip)|debug|decoding|unpack")
target_compile_options(openexr PRIVATE -Os)
file(CONFIGURE OUTPUT "${configured}/openexr/OpenEXRConfig.h" CONTENT [[
#define OPENEXR_EXPORT
#define OPENEXR_VERSION_MAJOR 3
#define OPENEXR_VERSION_MINOR 1
#define OPENEXR_VERSION_PATCH 0
]])
foreach(header ImathConfig.h IlmThreadConfig.h)
  file(CONFIGURE OUTPUT "${configured}/openexr/${header}" CONTENT "")
endforeach()

add_codec(libzip FILES lib/*.c HEADERS lib EXCEPT "bzip2|_xz|crypto|win32|winzip|uwp"
  ALONE "zip_source_(buffer|compress|crc|file|window|pkware)")
target_link_libraries(libzip PRIVATE zlib)
block()
  foreach(call FILENO FSEEKO FTELLO LOCALTIME_R SNPRINTF STRCASECMP STRDUP STRTOLL STRTOULL STDBOOL_H STRINGS_H UNISTD_H)
    set(HAVE_${call} ON)
  endforeach()
  foreach(bits 8 16 32 64)
    set(ZIP_INT${bits}_T int${bits}_t)
    set(ZIP_UINT${bits}_T uint${bits}_t)
  endforeach()
  set(LIBZIP_TYPES_INCLUDE "#include <inttypes.h>")
  set(SIZEOF_OFF_T 8)
  set(SIZEOF_SIZE_T 4)
  foreach(header config.h zipconf.h)
    configure_file("${BRAZIER_SOURCES}/libzip/cmake-${header}.in" "${configured}/libzip/${header}")
  endforeach()

  # Its messages are the comments in its header, such as "#define ZIP_ER_CRC 7 /* N CRC error */".
  file(STRINGS "${BRAZIER_SOURCES}/libzip/lib/zip.h" errors REGEX "^#define ZIP_ER_")
  list(TRANSFORM errors REPLACE ".*/[*] . (.*) [*]/" "\"\\1\"" OUTPUT_VARIABLE messages)
  list(TRANSFORM errors REPLACE ".*/[*] (.) .*" "\\1" OUTPUT_VARIABLE kinds)
  list(LENGTH errors count)
  list(JOIN messages , messages)
  list(JOIN kinds , kinds)
  file(CONFIGURE OUTPUT "${configured}/libzip/errors.c" CONTENT [[
#include "zipint.h"
enum { N = ZIP_ET_NONE, S = ZIP_ET_SYS, Z = ZIP_ET_ZLIB };
const char* const _zip_err_str[] = {@messages@};
const int _zip_err_type[] = {@kinds@};
const int _zip_nerr_str = @count@;
]])
  target_sources(libzip PRIVATE "${configured}/libzip/errors.c")
endblock()
