# shellcheck shell=bash
# The licences of what is compiled into the web player and the studio's page, from the Debian packages that they were built with.

# paragraphs PACKAGE PATTERN: those of the package's copyright file that start with the pattern.
paragraphs() { awk -v RS= -v ORS='\n\n' "/^($2)/" "/usr/share/doc/$1/copyright"; }

heading() { printf '\n==== %s ====\n\n' "$1"; }

core_licences() {
  heading "Highway" && paragraphs libhwy-dev 'Files: \*'
  heading "toml++" && paragraphs libtomlplusplus-dev 'Files: +(\*|include)|License:'
  heading "{fmt}" && paragraphs libfmt-dev 'Files: \*|License: Expat with'
  heading "emscripten" && paragraphs emscripten 'Files:\n \*\n|License: Expat\n'
  heading "musl" && cat /usr/share/emscripten/system/lib/libc/musl/COPYRIGHT
  heading "libc++, libc++abi, libunwind and compiler-rt, of the LLVM Project"
  paragraphs emscripten 'Files:\n system\/lib\/compiler-rt\/\*' | sed -n '/^Comment:/q; /^License:/,$p'
  heading "The Apache License, for Highway and the LLVM Project" && cat /usr/share/common-licenses/Apache-2.0
}

player_licences() {
  echo "brazier.js holds code of the following, besides Brazier's own."
  core_licences
}

# studio_licences SOURCES PACKAGE...: with those source packages, unpacked in that folder.
studio_licences() {
  local package bunny=${root:?}/node_modules/mediabunny
  cat "$root/LICENSE"
  printf '\nindex.html holds code of the following, besides Brazier'"'"'s own.\n'
  echo "It is based in part on the work of the Independent JPEG Group."
  core_licences
  heading "JSON for Modern C++" && paragraphs nlohmann-json3-dev 'Files: (\*|include)|License: Expat'
  for package in "${@:2}"; do heading "$package" && cat "$1/$package/debian/copyright"; done
  heading "Mediabunny $(node -p "require('$bunny/package.json').version")"
  printf 'It is unchanged, and its source is in the npm package mediabunny of that version.\n\n'
  cat "$bunny/LICENSE"
}
