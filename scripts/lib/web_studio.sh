# shellcheck shell=bash
# The studio as a static page: the sources of its libraries, and packing it from its WebAssembly.

studio_libraries=(libdeflate libwebp giflib zlib libpng1.6 libjpeg-turbo libzip openexr)

# fetch_studio_libraries FOLDER
fetch_studio_libraries() {
  # The two that compress are this machine's versions, so that the page's files have the same bytes as the command's.
  debian_sources "$1" "" "${studio_libraries[@]:0:2}"
  # The rest are those whose files web/codecs.cmake knows.
  debian_sources "$1" bookworm "${studio_libraries[@]:2}"
}

# pack_studio WASM OUT
pack_studio() {
  local wasm=$1 out=$2/studio parts=$2/parts
  rm -rf "$parts" && mkdir -p "$parts" "$out"
  # The page is the program's, but for its host.
  cp -R "${root:?}/web/studio" "$root/web/page" "$parts"
  rm "$parts"/*/tsconfig.json # esbuild would read them, and complain
  echo 'export { host } from "../page/src/host.js";' >"$parts/studio/host.js"

  local bundle=(env NODE_PATH="$parts" esbuild --bundle --minify --target=es2022 --legal-comments=none
    --log-level=warning --loader:.gz=base64)
  gzip -9n <"$wasm" >"$parts/service.wasm.gz"
  "${bundle[@]}" "$parts/page/src/studio-worker.js" >"$parts/studio-worker.txt"
  "${bundle[@]}" "$parts/page/src/video-worker.js" >"$parts/video-worker.txt"
  "${bundle[@]}" --format=esm "$parts/studio/main.js" >"$parts/main.js"
  node "$root/scripts/lib/inline_page.js" "$parts/studio" "$parts/main.js" >"$parts/index.html"
  studio_licences "$2/sources" "${studio_libraries[@]}" >"$parts/LICENSES.txt"
  mv "$parts"/{index.html,LICENSES.txt,page/offline.js} "$out"
  say "built $out/index.html"
}
