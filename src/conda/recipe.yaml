# From the root of a clone: rattler-build build --recipe src/conda --output-dir build-conda
context:
  version: 3.0.0

package:
  name: dgca
  version: ${{ version }}

source:
  path: ../..

build:
  number: 0
  skip: win
  script:
    - cmake -B build ${CMAKE_ARGS} -DCMAKE_INSTALL_PREFIX="$PREFIX" -DDGCA_MPI=OFF -DBUILD_TESTING=OFF
    - cmake --build build -j "${CMAKE_BUILD_PARALLEL_LEVEL:-$CPU_COUNT}"
    - cmake --install build
    - '"$PREFIX/bin/dgca-kernel" --install --prefix "$PREFIX"'

requirements:
  build:
    - ${{ compiler("c") }}
    - ${{ stdlib("c") }}
    - cmake >=3.18
    - make
    - pkg-config
  host:
    - lua 5.4.*
    - nauty >=2.8
    - gsl >=2.7
    - openblas >=0.3.13
    - liblapacke
    - igraph >=0.10
    - libxml2-devel
    - zlib
    - jansson >=2.14
    - libiconv
    - readline
    - zeromq
    - libsodium
  run:
    - lua 5.4.*
    - gnuplot
    - librsvg
    - graphicsmagick
    - gifsicle

tests:
  - script:
      - dgca -v | grep -F "dgca ${{ version }} "
      - dgca quickstart --quick
      - dgca -e 'dgca.plot.lines("chart.svg", { 1, 4, 9 })'
      - lua -e 'require "dgca"'
      - grep -F "$PREFIX/bin/dgca-kernel" "$PREFIX/share/jupyter/kernels/dgca/kernel.json"

about:
  summary: Developmental Graph Cellular Automata and graph grammars, scripted in Lua
  license: GPL-3.0-only # of the binaries, which link GSL, igraph and readline
