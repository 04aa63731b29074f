# brazier::io is the name that users link. It is made of parts, by what each needs.

# brazier_io_part(NAME FOLDER...) makes brazier::NAME of the sources under those folders.
function(brazier_io_part name)
  add_library(brazier_${name} STATIC)
  add_library(brazier::${name} ALIAS brazier_${name})
  foreach(folder IN LISTS ARGN)
    brazier_sources(sources "${CMAKE_CURRENT_SOURCE_DIR}/${folder}")
    target_sources(brazier_${name} PRIVATE ${sources})
  endforeach()
  target_include_directories(brazier_${name} PRIVATE ..)
  target_link_libraries(brazier_${name} PRIVATE fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
endfunction()

find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

# For pkg-config, here and in the installed package.
set(codec_modules libpng libjpeg libdeflate libwebp libwebpdemux OpenEXR)
set(media_modules pangocairo pangoft2 fontconfig freetype2 librsvg-2.0 libxml-2.0 gdk-pixbuf-2.0)
set(subtitle_modules libass)

# A host that builds the codecs itself, as the web page does, gives them as this target.
if(TARGET brazier_codecs)
  set(codecs brazier_codecs)
else()
  find_package(GIF 5 REQUIRED)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(brazier_codecs REQUIRED IMPORTED_TARGET GLOBAL ${codec_modules})
  set(codecs GIF::GIF PkgConfig::brazier_codecs)
endif()

# Bytes in and bytes out: no disk, threads, fonts or other programs.
brazier_io_part(formats read write morph pipeline)
target_sources(brazier_formats PRIVATE numbering.cpp)
target_link_libraries(brazier_formats PUBLIC brazier::core PRIVATE ${codecs})
brazier_compile_in_groups(brazier_formats setup . loops /io/morph/
  loops "/io/read/(animation|apng_reader|bitmap|bmp_tga|color_models|gif_reader|palette_picture|resample|sound_meter)"
  loops "/io/write/(apng|bleed|exr|gif|png|sheet_page|webp)")
if(NOT BRAZIER_IO)
  return()
endif()

find_package(TBB REQUIRED)
pkg_check_modules(brazier_media REQUIRED IMPORTED_TARGET GLOBAL ${media_modules})
pkg_check_modules(brazier_subtitles REQUIRED IMPORTED_TARGET GLOBAL ${subtitle_modules})

brazier_io_part(system system)
target_link_libraries(brazier_system PUBLIC brazier::formats PRIVATE TBB::tbb)

brazier_io_part(media media)
target_link_libraries(brazier_media PUBLIC brazier::system PRIVATE PkgConfig::brazier_media)

brazier_io_part(subtitles subtitles)
target_link_libraries(brazier_subtitles PUBLIC brazier::media PRIVATE PkgConfig::brazier_subtitles PkgConfig::brazier_media)

brazier_io_part(io)
target_sources(brazier_io PRIVATE export_fire.cpp)
target_link_libraries(brazier_io PUBLIC brazier::subtitles)

foreach(part system media subtitles io)
  brazier_compile_in_groups(brazier_${part} setup .)
endforeach()
