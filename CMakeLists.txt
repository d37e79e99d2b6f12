cmake_minimum_required(VERSION 3.25)
project(CacheStorm VERSION 0.2.0 LANGUAGES CXX
        DESCRIPTION "Cache stampedes on real Redis, drawn live")

option(CACHESTORM_WINDOW "Build the window and the program; off builds only core and its tests" ON)
option(CACHESTORM_FUZZ "Link the fuzzers, which needs the flags of the fuzz preset" OFF)
option(BUILD_TESTING "Build the tests and benchmarks" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(CACHESTORM_VERSION="${PROJECT_VERSION}" _FILE_OFFSET_BITS=64)
if(NOT MSVC)
  add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 reports these inside std::string, std::optional and std::variant when it optimises.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized -fpch-preprocess)
  # A unity build makes every source an included file, where GCC objects to file-local types.
  add_compile_options(-Wno-subobject-linkage)
  # Plain -Wshadow would also object to a scoped enumerator with the name of a type.
  add_compile_options(-Wshadow=local)
elseif(NOT MSVC)
  add_compile_options(-Wshadow)
endif()

# Every source below a folder, so that a new file needs no line here.
function(sources_in variable folder)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

add_subdirectory(core)
if(CACHESTORM_WINDOW)
  add_subdirectory(ui)
  add_subdirectory(app)
endif()
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
