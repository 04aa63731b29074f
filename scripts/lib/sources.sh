# shellcheck shell=bash
# Debian's source packages, for libraries that must be compiled for another system. Source setup.sh first.
# apt works here on lists of its own, so it needs no root and the machine's configuration is left alone.

# debian_sources FOLDER RELEASE PACKAGE[=VERSION]...: unpacks each as FOLDER/PACKAGE, with Debian's patches, unless it is
# there already. RELEASE is a code name such as trixie, or "" for this machine's. The archive is the
# one that this machine's apt uses.
debian_sources() {
  local folder=$1 own release package wanted=()
  for package in "${@:3}"; do [[ -d $folder/${package%%=*} ]] || wanted+=("$package"); done
  ((${#wanted[@]} > 0)) || return 0
  has_apt || { say "there is no apt here, so unpack these sources in $folder yourself: ${wanted[*]}" && exit 1; }
  need sources
  say "fetching Debian's sources of ${wanted[*]}"

  own=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
  release=${2:-$own}
  local work=$folder/.apt-$release
  local apt=(apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=-
    -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work" -o APT::Sandbox::User="$(id -un)")
  mkdir -p "$work/lists/partial"
  apt-get indextargets --format "deb-src \$(REPO_URI) $release main" "Codename: $own" 'Origin: Debian' |
    sort -u >"$work/sources.list"
  [[ -s $work/sources.list ]] || { say "apt lists no archive of Debian's; run apt-get update, and this again" && exit 1; }
  "${apt[@]}" update >&2 </dev/null
  for package in "${wanted[@]}"; do
    rm -rf "$work/download" && mkdir "$work/download"
    (cd "$work/download" && "${apt[@]}" source --only-source --download-only "$package" >/dev/null </dev/null)
    # apt has checked it against the archive's signed index. It takes its name only when it is whole.
    dpkg-source --no-check --extract "$work"/download/*.dsc "$work/download/unpacked" >/dev/null
    mv "$work/download/unpacked" "$folder/${package%%=*}"
  done
  rm -rf "$work/download"
}
