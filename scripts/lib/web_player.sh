# shellcheck shell=bash
# Packs the web player from its WebAssembly: the npm package, its tarball and the demo page.

# pack_player WASM OUT
pack_player() {
  local wasm=$1 out=$2 player=${root:?}/web/player
  rm -rf "$out/package" "$out/demo" "$out"/*.tgz
  cp -R "$player/package" "$player/demo" "$out"
  cp "$root/LICENSE" "$out/package"

  # The script carries the core inside it, so there is no second file for a host to mislabel or a bundler to lose.
  zopfli --i10 -c "$wasm" >"$out/core/core.wasm.gz"
  local bundle=(esbuild --bundle --minify --target=es2022 --loader:.gz=base64 --log-level=warning)
  "${bundle[@]}" "$player/src/worker.js" >"$out/core/worker.txt"
  NODE_PATH=$out/core "${bundle[@]}" "$player/src/main.js" >"$out/package/brazier.js"
  cp "$out/package/brazier.js" "$out/demo"

  has_apt || { say "built $out/demo/index.html; the tarball takes its licence texts from Debian's packages" && return; }
  player_licences | tee "$out/demo/THIRD-PARTY-LICENSES" >"$out/package/THIRD-PARTY-LICENSES"
  sed -e "s/@version@/$(project_version)/" "$player/package/package.json" >"$out/package/package.json"
  (cd "$out" && say "built $out/demo/index.html and $out/$(npm pack ./package --silent)")
}
