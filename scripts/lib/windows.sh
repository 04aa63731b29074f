# shellcheck shell=bash
# The Debian 13 in which the program for Windows is built and run. Source setup.sh first.
# Debian 12 will not do: its g++ spoils names beyond U+FFFF, its Rust is too old for librsvg, and its Wine for that Rust.

windows=$(realpath -m "${BRAZIER_PORTS:-$root/build-ports}")/windows

in_debian13() { "$root/scripts/windows/inside" "$windows" "$@"; }

# need_in_debian13 LIST...: makes the system if it is not there, and installs in it what is missing.
need_in_debian13() {
  ((EUID == 0)) || { say "building for Windows needs root, for chroot" && exit 1; }
  need windows-host
  if [[ ! -d $windows/system ]]; then
    say "installing Debian 13 in $windows/system"
    rm -rf "$windows/system.new" && mkdir -p "$windows"
    mmdebstrap --quiet --variant=apt --dpkgopt=force-unsafe-io trixie "$windows/system.new"
    mv "$windows/system.new" "$windows/system"
  fi
  cp --dereference /etc/resolv.conf /etc/hosts "$windows/system/etc"
  # shellcheck disable=SC2016  # for the shell inside
  in_debian13 bash -c 'source "$0/scripts/lib/setup.sh" && need "$@"' "$root" "$@"
}

# cross_build_for_windows SOURCE FOLDER [CMAKE OPTION]...
cross_build_for_windows() {
  in_debian13 env PKG_CONFIG_LIBDIR="$windows/prefix/lib/pkgconfig" cmake -S "$1" -B "$2" -G Ninja --log-level=WARNING \
    --toolchain "$root/cmake/toolchains/windows.cmake" -DCMAKE_{FIND_ROOT,PREFIX}_PATH="$windows/prefix" \
    -DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DBRAZIER_WERROR=ON "${unity[@]:?}" "${@:3}"
  in_debian13 cmake --build "$2"
}
