# All that Brazier needs, from conda-forge, for systems with no apt. The README has the commands.
name: brazier
channels: [conda-forge, nodefaults]
dependencies:
  - gxx
  - conda-gcc-specs # so that programs find this environment's libraries when they run
  - cmake
  - ninja
  - pkg-config
  - libhwy
  - tomlplusplus
  - fmt
  - tbb-devel
  - cli11
  - nlohmann_json
  - giflib
  - libdeflate
  - libwebp
  - openexr
  - libpng
  - libjpeg-turbo
  - libxml2-devel
  - ffmpeg
  - pango
  - freetype
  - librsvg
  - gdk-pixbuf
  - libass
  - cpp-httplib
  - libzip
  - font-ttf-dejavu-sans-mono
  # The .pc files of pango and librsvg name these, whose headers are packed apart from their libraries.
  - glib
  - expat
  - zlib
  - xorg-xorgproto
