find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS url)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(hiredis REQUIRED IMPORTED_TARGET hiredis)
pkg_check_modules(mariadb REQUIRED IMPORTED_TARGET libmariadb)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
find_library(BLOOM_LIBRARY bloom REQUIRED)

# One library a folder. Each links only layers above it.
function(add_layer name)
  sources_in(sources ${name})
  list(FILTER sources EXCLUDE REGEX "/virtual/preload/")
  add_library(core_${name} STATIC ${sources} ${CMAKE_BINARY_DIR}/empty.cpp)
  target_link_libraries(core_${name} PUBLIC ${ARGN})
  if(NOT name STREQUAL "text")
    target_precompile_headers(core_${name} REUSE_FROM core_text)
  endif()
endfunction()
file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/empty.cpp CONTENT "")

add_layer(text fmt::fmt Threads::Threads Boost::headers)
target_precompile_headers(core_text PRIVATE
  <algorithm> <chrono> <deque> <filesystem> <functional> <map> <memory> <optional> <ranges> <string>
  <unordered_map> <variant> <vector> <fmt/format.h>)

add_layer(scenario core_text tomlplusplus::tomlplusplus)
add_layer(sqlite core_text SQLite::SQLite3)
add_layer(history core_scenario core_sqlite PkgConfig::zstd)
add_layer(analysis core_history nlohmann_json::nlohmann_json)
add_layer(runtime core_text)
add_layer(redis core_runtime PkgConfig::hiredis OpenSSL::SSL)
add_layer(database core_redis core_sqlite PkgConfig::mariadb)
add_layer(servers core_scenario core_database Boost::url)
add_layer(node core_history core_redis core_database)
add_layer(wire core_node core_servers)
add_layer(locks core_node)
add_layer(strategies core_locks nlohmann_json::nlohmann_json ${BLOOM_LIBRARY})
add_layer(storm core_strategies core_servers core_analysis)
add_layer(fixing core_storm)
add_layer(tuning core_storm)
add_layer(explore core_storm)
add_layer(service core_storm core_wire)

# The library that private servers are started with on the virtual clock. It runs inside
# redis-server, which has no sanitizer.
include(GNUInstallDirs)
set(clock_folder lib/cachestorm)
add_library(cachestorm-clock MODULE servers/virtual/preload/clock.cpp)
set_target_properties(cachestorm-clock PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_options(cachestorm-clock PRIVATE -fno-sanitize=all -fno-exceptions
                                                -fno-threadsafe-statics)
target_link_options(cachestorm-clock PRIVATE -fno-sanitize=all LINKER:--as-needed)
install(TARGETS cachestorm-clock DESTINATION ${clock_folder})
file(RELATIVE_PATH clock_from_program ${CMAKE_INSTALL_FULL_BINDIR}
     ${CMAKE_INSTALL_PREFIX}/${clock_folder})
add_dependencies(core_servers cachestorm-clock)
target_compile_definitions(core_servers PRIVATE
  CLOCK_LIBRARY_NAME="$<TARGET_FILE_NAME:cachestorm-clock>"
  CLOCK_LIBRARY_FROM_PROGRAM="${clock_from_program}"
  CLOCK_LIBRARY_BUILT_IN="${PROJECT_BINARY_DIR}")
