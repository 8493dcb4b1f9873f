cmake_minimum_required(VERSION 3.20)
project(ShaderOpt VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "An LLVM-based translator for GPU shader bytecode")

set(SHADEROPT_FRONTENDS "D3DBC;DXBC;DXIL;Maxwell;SPIRV" CACHE STRING
  "The front ends to build")
set(SHADEROPT_TARGETS "GLSL;OpenCL;SPIRV" CACHE STRING "The targets to build")
option(SHADEROPT_INCLUDE_TESTS "Build the tests" OFF)

if(NOT CMAKE_BUILD_TYPE AND CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_package(SPIRV-Headers REQUIRED CONFIG)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

include(cmake/AddShaderOpt.cmake)

add_subdirectory(lib)
add_subdirectory(tools)
if(SHADEROPT_INCLUDE_TESTS)
  shaderopt_add_subdirectories(ONLY unittests)
  shaderopt_add_subdirectories(ONLY test)
endif()
