# Every unit/*_test.c, lua/TOPIC/*_test.lua and system/*_test.sh is one test. None is part of the default
# build: `cmake --build build --target tests` makes them.
pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
if(NOT CMOCKA_FOUND)
  message(STATUS "No cmocka: the tests are left out")
  return()
endif()
add_custom_target(tests)

function(add_dgca_test file)
  string(REGEX REPLACE "_test\\..*" "" name ${file})
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set(environment "DGCA=$<TARGET_FILE:dgca>" "DGCA_BUILD=${PROJECT_BINARY_DIR}"
                  "DGCA_SANITIZE=$<BOOL:${DGCA_SANITIZE}>" "LUA_PATH=tests/lua/?.lua"
                  "DGCA_ZOO=${PROJECT_BINARY_DIR}/no-favourites")
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 1800)
  if(DGCA_SKIPS)
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endfunction()

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} unit/*_test.c)
foreach(file IN LISTS files)
  get_filename_component(target ${file} NAME_WE)
  add_executable(${target} EXCLUDE_FROM_ALL ${file})
  target_link_libraries(${target} PRIVATE engine PkgConfig::CMOCKA)
  add_dependencies(tests ${target})
  add_dgca_test(${file} ${target})
endforeach()
target_link_libraries(two_states_test PRIVATE bindings PkgConfig::LUA)

add_library(foreign MODULE EXCLUDE_FROM_ALL lua/parallel/foreign.c)
target_link_libraries(foreign PRIVATE PkgConfig::LUA)
set_target_properties(foreign PROPERTIES PREFIX "")
add_dependencies(tests foreign)

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} lua/*/*_test.lua)
foreach(file IN LISTS files)
  add_dgca_test(${file} dgca tests/${file})
endforeach()

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} system/*_test.sh)
foreach(file IN LISTS files)
  add_dgca_test(${file} bash tests/${file})
endforeach()

# fuzz/run builds the fuzzers with Clang. This only keeps their driver compiling.
add_library(fuzz_driver OBJECT EXCLUDE_FROM_ALL fuzz/driver.c)
target_link_libraries(fuzz_driver PRIVATE bindings)
add_dependencies(tests fuzz_driver)

# The engine's headers must compile together, so no two define one name.
file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/src/*/*.h)
list(FILTER headers EXCLUDE REGEX "^(bind|cli)/")
list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"\n")
list(JOIN headers "" headers)
file(CONFIGURE OUTPUT all_headers.c CONTENT "${headers}")
add_library(all_headers OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/all_headers.c)
target_link_libraries(all_headers PRIVATE engine)
add_dependencies(tests all_headers)
