cmake_minimum_required(VERSION 3.18)
project(dgca VERSION 3.0.0 LANGUAGES C
        DESCRIPTION "Developmental Graph Cellular Automata and graph grammars, scripted in Lua")

option(DGCA_MODULE_ONLY "Build only the Lua module, as the rock does" OFF)
option(DGCA_WERROR "Treat warnings as errors" OFF)
option(DGCA_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(DGCA_SKIPS "Skip a test that lacks a program, rather than fail it" ON)
set(DGCA_PROGRAMS "" CACHE STRING
    "A folder with gnuplot, for the end of the interpreter's PATH; if relative, to the interpreter")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_XOPEN_SOURCE=700 _DEFAULT_SOURCE _DARWIN_C_SOURCE
                        DGCA_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla)
# Fused multiply-adds would let a rule decide differently on different processors.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math)
if(DGCA_WERROR)
  add_compile_options(-Werror)
endif()
if(DGCA_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer -g -O1)
  add_link_options(${sanitizers})
endif()

include(src/cmake/libraries.cmake)

file(GLOB engine_sources CONFIGURE_DEPENDS src/*/*.c)
list(FILTER engine_sources EXCLUDE REGEX "/src/(bind|cli)/[^/]*$")
add_library(engine STATIC ${engine_sources})
target_include_directories(engine PUBLIC src)
target_link_libraries(engine PUBLIC libraries)

file(GLOB_RECURSE bundled CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} lua/* examples/*.lua)
add_custom_command(
  OUTPUT bundled_files.c
  COMMAND ${CMAKE_COMMAND} "-DFILES=${bundled}" -DOUTPUT=${PROJECT_BINARY_DIR}/bundled_files.c
          -P src/cmake/bundle.cmake
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  DEPENDS ${bundled} src/cmake/bundle.cmake
  VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} src/*.[ch] src/*.inc lua/*)
add_custom_command(
  OUTPUT sources_digest.c
  COMMAND ${CMAKE_COMMAND} "-DFILES=${sources}" -DOUTPUT=${PROJECT_BINARY_DIR}/sources_digest.c
          -P src/cmake/digest.cmake
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  DEPENDS ${sources} src/cmake/digest.cmake
  VERBATIM)

file(GLOB_RECURSE binding_sources CONFIGURE_DEPENDS src/bind/*.c)
add_custom_command(
  OUTPUT generated/bindings.h
  COMMAND ${CMAKE_COMMAND} "-DFILES=${binding_sources}" -DOUTPUT=generated/bindings.h
          -P ${PROJECT_SOURCE_DIR}/src/cmake/bindings.cmake
  DEPENDS ${binding_sources} src/cmake/bindings.cmake
  VERBATIM)
add_library(bindings OBJECT ${binding_sources} generated/bindings.h bundled_files.c sources_digest.c)
target_include_directories(bindings SYSTEM PUBLIC ${LUA_INCLUDE_DIRS})
target_include_directories(bindings PUBLIC ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(bindings PUBLIC engine ${CMAKE_DL_LIBS})

# The module takes Lua's functions from whichever interpreter loads it.
add_library(module MODULE $<TARGET_OBJECTS:engine>)  # all of it, so that a name defined twice fails
target_link_libraries(module PRIVATE bindings)
set_target_properties(module PROPERTIES PREFIX "" OUTPUT_NAME dgca)
if(APPLE)
  target_link_options(module PRIVATE -undefined dynamic_lookup)
endif()

if(DGCA_MODULE_ONLY)
  include(src/cmake/install.cmake)
  return()
endif()

pkg_check_modules(READLINE REQUIRED readline>=7.0)
file(GLOB interpreter_sources CONFIGURE_DEPENDS src/cli/*.c)
list(FILTER interpreter_sources EXCLUDE REGEX "main\\.c$")
add_library(interpreter STATIC ${interpreter_sources})
target_include_directories(interpreter SYSTEM PRIVATE ${READLINE_INCLUDE_DIRS})
target_link_libraries(interpreter PUBLIC bindings PkgConfig::LUA ${READLINE_LINK_LIBRARIES})
set_source_files_properties(src/cli/interpreter.c PROPERTIES
                            COMPILE_DEFINITIONS DGCA_PROGRAMS="${DGCA_PROGRAMS}")

add_executable(dgca src/cli/main.c)
target_link_libraries(dgca PRIVATE interpreter)

include(src/cmake/kernel.cmake)
include(src/cmake/mpi.cmake)
include(src/cmake/install.cmake)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
