# shellcheck shell=bash
# What the scripts share: installing packages and building. All that it says goes to stderr.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# shellcheck disable=SC2034  # for the scripts that build with it
address_sanitizer="-O2 -gline-tables-only -D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined -fno-sanitize-recover=all"
# See cmake/groups.cmake.
unity=(-DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0)

export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

say() { echo "brazier: $*" >&2; }

project_version() { sed -n 's/^project(Brazier VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt"; }

has_apt() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

# packages_of LIST...: the Debian packages in scripts/packages/LIST.txt.
packages_of() {
  local list
  for list in "$@"; do sed -e 's/ *#.*//' -e '/^$/d' "$root/scripts/packages/$list.txt"; done
}

# need LIST...: installs what is missing. Without apt it leaves that to the user, and build says what is needed.
need() {
  local wanted missing as_root=()
  needed_lists+=("$@")
  has_apt || return 0
  mapfile -t wanted < <(packages_of "$@" | sort -u)
  mapfile -t missing < <(printf '%s\n' "${wanted[@]}" |
    grep -vxFf <(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "${wanted[@]}" 2>/dev/null | sed -n 's/^installed //p'))
  ((${#missing[@]} > 0)) || return 0
  say "installing with apt: ${missing[*]}"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || { say "that needs root, and there is no sudo; install them and run this again"; exit 1; }
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq >&2 </dev/null
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

need_node_modules() {
  [[ $root/node_modules/.package-lock.json -nt $root/package-lock.json ]] && return 0
  command -v npm >/dev/null || need node
  say "installing the npm packages of package-lock.json"
  (cd "$root" && npm ci --no-audit --no-fund --ignore-scripts >&2)
}

# need_micromamba WHO: it is not Debian's, so it is left to the user.
need_micromamba() { command -v micromamba >/dev/null || { say "$1 needs micromamba" && exit 1; }; }

# configure FOLDER [CMAKE OPTION]...
configure() {
  local folder=$root/$1 log launcher=()
  shift
  command -v ccache >/dev/null && launcher=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
  [[ -f $folder/CMakeCache.txt ]] || launcher+=(-G Ninja)
  log=$(cmake -S "$root" -B "$folder" "${launcher[@]}" "$@" 2>&1) && return 0
  echo "$log" >&2
  has_apt || say "there is no apt here, so install these yourself (the names are Debian's): $(packages_of "${needed_lists[@]}" | xargs)"
  exit 1
}

# build FOLDER [TARGET]...: silent when there is nothing to do.
build() {
  local folder=$root/$1 line started=
  shift
  cmake --build "$folder" --target "${@:-all}" </dev/null 2>&1 | while IFS= read -r line; do
    [[ $line == *"Re-checking globbed directories"* || $line == *"no work to do"* ]] && continue
    [[ -n $started ]] || say "building in $folder; the first time takes a few minutes"
    started=yes
    echo "$line" >&2
  done
}

# build_as_configured TARGET...: in the folder build, which keeps whatever options it has.
build_as_configured() {
  [[ -f $root/build/build.ninja || -f $root/build/Makefile ]] || configure build "${unity[@]}"
  build build "$@"
}
