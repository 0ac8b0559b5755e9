# shellcheck shell=bash
# Getting packages: Debian's, or conda-forge's in an environment of the checkout's own.

# Whether this user can become root. Others are never asked for a password.
may_install() {
  ((EUID == 0)) && return
  command -v sudo >/dev/null || return
  [[ " $(id -Gn) " =~ \ (sudo|admin|wheel)\  ]] || sudo -n -l >/dev/null 2>&1 || return
  sudo -n true 2>/dev/null || { [[ -t 2 ]] && sudo -v; }
}

# Installs those of the named Debian packages that are missing. It fails, and installs none, if it
# may not, or if one is older than its name asks, as in "libigraph-dev (>= 0.10)".
install_packages() {
  command -v apt-get >/dev/null || return 0
  local installed package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  # A package may be there under another name, which then provides this one.
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides}\n' |
    sed -n 's/^installed//p' | tr ',\n' '  ')
  for package in "$@"; do
    [[ "$installed " == *" ${package%% *} "* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ! may_install; then
    echo "Only root could install these missing packages: ${missing[*]%% *}" >&2
    return 1
  fi
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  "${apt[@]}" update >&2
  if ! "${apt[@]}" satisfy --simulate "${missing[@]}" >/dev/null 2>&1; then
    echo "This system lacks one of these packages, or has it too old: ${missing[*]}" >&2
    return 1
  fi
  echo "Installing missing packages: ${missing[*]%% *}" >&2
  "${apt[@]}" -o DPkg::Lock::Timeout=300 install -y --no-install-recommends "${missing[@]%% *}" \
    >/dev/null
}

# A shell that has activated one of them may have it only as a function, and in a variable.
conda_program() {
  type -P micromamba || type -P mamba || type -P "${MAMBA_EXE-}" || type -P conda ||
    type -P "${CONDA_EXE-}"
}

# Prints the folder for the conda environment that is to be known as PATH. conda's compiler and
# pkg-config files fail in a path with a space or a quote, so such a PATH is made a link to another.
environment_folder() {
  local plain='^/[[:alnum:]_./+@-]*$' parent=${XDG_DATA_HOME:-${HOME-}/.local/share}/dgca folder
  [[ ! $1 =~ $plain ]] || { echo "$1" && return; }
  if [[ ! -L $1 || ! -d $1 ]]; then
    [[ $parent =~ $plain ]] || parent=/var/tmp
    mkdir -p "$parent" "$(dirname "$1")" && folder=$(mktemp -d "$parent/conda.XXXXXX") || return
    rm -rf "$1" && mkdir "$folder/environment" && ln -s "$folder/environment" "$1" || return
  fi
  readlink "$1"
}

# Makes the conda-forge environment FOLDER hold the packages that follow.
install_environment() {
  local folder=$1 verb=create package missing=()
  shift
  for package in "$@"; do
    grep -qsxF -- "$package" "$folder/requested" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  [[ ! -d $folder/conda-meta ]] || verb=install
  echo "Installing from conda-forge into $folder: ${missing[*]}" >&2
  "$(conda_program)" "$verb" --quiet --yes --prefix "$folder" --override-channels \
    --channel conda-forge "$@" >&2 || return
  printf '%s\n' "${missing[@]}" >>"$folder/requested"
}

# What every build takes from conda-forge. src/conda/recipe.yaml names the same.
# shellcheck disable=SC2034
conda_packages=(c-compiler cmake make pkg-config "lua=5.4" nauty gsl openblas liblapacke igraph
  libxml2-devel zlib jansson libiconv readline zeromq libsodium)
[[ $OSTYPE != linux* ]] || conda_packages+=(binutils)

# Puts the conda environment FOLDER in place of the system's tools and libraries.
enter_environment() {
  export PATH=$1/bin:$PATH CC=$1/bin/cc
  unset CFLAGS CPPFLAGS LDFLAGS CPATH C_INCLUDE_PATH LIBRARY_PATH PKG_CONFIG_PATH
}
