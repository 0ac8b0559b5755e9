# The libraries that the engine needs, with the oldest version of each that will do.
find_package(PkgConfig REQUIRED)
# OpenBLAS stands before GSL so that its BLAS is used, not GSL's own slow one.
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET openblas>=0.3.13 gsl>=2.7 igraph>=0.10
                  libxml-2.0>=2.9 jansson>=2.14 zlib>=1.2.9)
pkg_search_module(LUA REQUIRED IMPORTED_TARGET lua5.4 lua-5.4 lua54 lua)
if(NOT LUA_VERSION MATCHES "^5\\.4")
  message(FATAL_ERROR "Lua 5.4 is required, but this is Lua ${LUA_VERSION}")
endif()
find_package(Iconv REQUIRED)

# These have no pkg-config file on some systems. Of LAPACKE only a header is used: OpenBLAS has the code.
find_path(LAPACK_HEADERS lapack.h PATH_SUFFIXES openblas REQUIRED)
find_path(NAUTY_HEADERS nauty/traces.h REQUIRED)
find_path(NAUTY_SETTINGS nauty.h PATH_SUFFIXES nauty REQUIRED)
find_library(NAUTY_LIBRARY nauty REQUIRED)
file(STRINGS ${NAUTY_SETTINGS}/nauty.h nauty_version REGEX "define NAUTYVERSIONID")
string(REGEX MATCH "[0-9]+" nauty_version "${nauty_version}")
if(NOT nauty_version GREATER_EQUAL 28000)
  message(FATAL_ERROR "nauty 2.8 or later is required, but ${NAUTY_SETTINGS} has an older one")
endif()

add_library(libraries INTERFACE)
target_include_directories(libraries SYSTEM INTERFACE ${LAPACK_HEADERS} ${NAUTY_HEADERS}
                           ${NAUTY_SETTINGS})
target_link_libraries(libraries INTERFACE PkgConfig::LIBRARIES ${NAUTY_LIBRARY} Iconv::Iconv m)
