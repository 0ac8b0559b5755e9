#!/usr/bin/env bash
# Gets the packages that are missing, then builds into build/, or into DGCA_BUILD. With --tests, also
# what the tests need. Other arguments go to CMake.
#
# It takes the system's packages if they will do, and otherwise conda-forge's, in .conda/.
# DGCA_PACKAGES=system or DGCA_PACKAGES=conda insists. A build stays on conda's once it is.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=src/packages.sh
source src/packages.sh

debian_packages=(gcc libc6-dev make cmake pkg-config liblua5.4-dev libnauty-dev libgsl-dev
  libopenblas-serial-dev liblapacke-dev "libigraph-dev (>= 0.10)" libxml2-dev
  "libjansson-dev (>= 2.14)" zlib1g-dev libreadline-dev libzmq3-dev libsodium-dev gnuplot-nox
  librsvg2-bin graphicsmagick gifsicle)
conda_packages+=(gnuplot librsvg graphicsmagick gifsicle)
targets=(all)
if [[ ${1-} == --tests ]]; then
  shift
  debian_packages+=(libcmocka-dev lua5.4 graphviz tmux libopenmpi-dev openmpi-bin
    python3-{networkx,numpy,scipy,pandas,nbclient,nbconvert,jupyter-kernel-test})
  conda_packages+=(cmocka graphviz tmux openmpi)
  targets+=(tests)
fi

build=${DGCA_BUILD:-build}
log=$build/build.log
mkdir -p "$build"

# Configures the build for "system" or "conda". What CMake found among the other's is forgotten.
configure() {
  [[ $1 == "$(cat "$build/packages" 2>/dev/null || echo system)" ]] ||
    rm -rf "$build"/{CMakeCache.txt,CMakeFiles}
  echo "$1" >"$build/packages"
  cmake -B "$build" "${@:2}" >"$log" 2>&1
}

on_system() {
  local has_said=false
  install_packages "${debian_packages[@]}" || has_said=true # CMake judges what is there
  configure system "$@" && { [[ ${targets[*]} == all ]] || pkg-config --exists cmocka; } && return
  $has_said || echo "This system lacks a tool or a library, or has it too old: see $log." >&2
  return 1
}

on_conda() {
  if [[ ! -d .conda ]] && ! conda_program >/dev/null; then
    echo "Install conda, mamba or micromamba, which needs no root, and run this command again."
    echo "Or have an administrator install the packages that docs/install.md lists."
    exit 1
  fi >&2
  local environment
  environment=$(environment_folder "$PWD/.conda") || exit
  install_environment "$environment" "${conda_packages[@]}" || exit
  enter_environment "$environment"
  configure conda -DCMAKE_PREFIX_PATH="$environment" -DCMAKE_INSTALL_RPATH="$environment/lib" \
    -DDGCA_PROGRAMS="$environment/bin" "$@"
}

fail() {
  tail -n 40 "$log" >&2
  echo "The build failed; all its output is in $log. docs/install.md lists what it needs." >&2
  exit 1
}

case ${DGCA_PACKAGES:-$(grep -sx conda "$build/packages")} in
  system) on_system "$@" || fail ;;
  conda) on_conda "$@" || fail ;;
  "") on_system "$@" || on_conda "$@" || fail ;;
  *)
    echo "DGCA_PACKAGES must be system or conda, not '$DGCA_PACKAGES'." >&2
    exit 2
    ;;
esac
[[ -x $build/dgca ]] || echo "Building dgca; the first time takes a minute or two." >&2
cmake --build "$build" -j "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}" \
  --target "${targets[@]}" >>"$log" 2>&1 || fail
