#!/usr/bin/env bash
# Makes build-archive/dgca-VERSION-linux-x86_64.tar.gz, which runs from any folder on any x86-64 Linux
# with glibc 2.28 or later. It is built on conda-forge's packages, and holds the libraries it needs,
# and gnuplot.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=src/packages.sh
source src/packages.sh
glibc=2.28
build=$PWD/build-archive

if [[ $(uname -sm) != "Linux x86_64" ]] || ! conda_program >/dev/null; then
  echo "The archive is made on x86-64 Linux, with conda, mamba or micromamba." >&2
  exit 1
fi
environment=$(environment_folder "$build/environment")
CONDA_OVERRIDE_GLIBC=$glibc install_environment "$environment" "${conda_packages[@]}" \
  "sysroot_linux-64=$glibc" patchelf perl gnuplot freetype font-ttf-dejavu-sans-mono
enter_environment "$environment"
unset LD_LIBRARY_PATH
cmake -B "$build" -DCMAKE_PREFIX_PATH="$environment" -DCMAKE_INSTALL_RPATH="$environment/lib" \
  -DDGCA_MPI=OFF -DBUILD_TESTING=OFF -DDGCA_PROGRAMS=../libexec >/dev/null
cmake --build "$build" -j "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" >/dev/null

name=dgca-$("$build/dgca" -e 'io.write(dgca.version)')-linux-x86_64
root=$build/$name
rm -rf "$root"
cmake --install "$build" --prefix "$root" --strip >/dev/null

mkdir "$root/libexec"
strip -o "$root/libexec/gnuplot" "$environment/bin/gnuplot"
cp "$environment/fonts/DejaVuSans.ttf" "$root/libexec"
cat >"$root/libexec/fonts.conf" <<END
<fontconfig>
  <include ignore_missing="yes">/etc/fonts/fonts.conf</include>
  <dir prefix="relative">.</dir>
  <cachedir prefix="xdg">fontconfig</cachedir>
</fontconfig>
END

# Copies the terms of the package that holds this file of the environment.
add_licence() {
  local record package licences texts
  record=$(grep -lF "\"$1\"" "$environment"/conda-meta/*.json)
  package=$(sed -n 's/^ *"extracted_package_dir": "\(.*\)",$/\1/p' "$record")
  licences=$root/share/doc/dgca/licences/$(basename -s .json "$record")
  mkdir -p "$licences"
  cp "$package/info/about.json" "$licences" # names the licence and the source
  for texts in "$package"/{info,share}/licenses; do
    [[ ! -d $texts ]] || cp -RL "$texts/." "$licences"
  done
}
add_licence bin/gnuplot
add_licence include/freetype2/ft2build.h # the library's own package has no text
add_licence fonts/DejaVuSans.ttf

# Adds every library that a file loads, but for glibc's. conda's look for each other beside
# themselves, and one may go by several names.
add_libraries() {
  local needed file
  for needed in $(patchelf --print-needed "$1"); do
    [[ -e $environment/lib/$needed && ! -e $root/lib/$needed ]] || continue
    file=$(basename "$(realpath "$environment/lib/$needed")")
    [[ -e $root/lib/$file ]] || strip --strip-debug -o "$root/lib/$file" "$environment/lib/$needed"
    [[ $needed == "$file" ]] || ln -s "$file" "$root/lib/$needed"
    add_licence "lib/$file"
    add_libraries "$root/lib/$file"
  done
}
for program in "$root"/bin/* "$root/libexec/gnuplot"; do
  add_libraries "$program"
done
# shellcheck disable=SC2016
{
  patchelf --force-rpath --set-rpath '$ORIGIN/../lib' "$root"/bin/* "$root/libexec/gnuplot"
  patchelf --force-rpath --set-rpath '$ORIGIN/../..' "$root"/lib/lua/5.4/dgca.so
}

# conda wrote its own folder into the paths at which Lua seeks modules and readline its terminal.
# shellcheck disable=SC2016
find "$root/lib" "$root/libexec/gnuplot" -type f -exec env "from=$environment" perl -0777 -pi -e '
  s{\Q$ENV{from}\E[^\0]*}{
    my $path = $&;
    pack "a" . length $path, $path =~ s|^.*/terminfo$|/lib/terminfo:/usr/share/terminfo|r
                                   =~ s|\Q$ENV{from}\E|/usr/local|gr
  }ge' {} +
# Its ncurses also files terminals under 78/xterm, where every Linux has x/xterm.
perl -0777 -pi -e 's|%s/\./%02x/%s\0|%s/./%c/%s\0\0\0|' "$(realpath "$root/lib/libtinfo.so.6")"

tar -czf "$root.tar.gz" -C "$build" --owner 0 --group 0 "$name"
echo "Made $root.tar.gz"
