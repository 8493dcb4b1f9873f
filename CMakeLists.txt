cmake_minimum_required(VERSION 3.20)
project(ShaderOpt VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "An LLVM-based translator for GPU shader bytecode")

set(SHADEROPT_FRONTENDS "D3DBC;DXBC;DXIL;Maxwell;SPIRV" CACHE STRING
  "The front ends to build")
set(SHADEROPT_TARGETS "GLSL;OpenCL;SPIRV" CACHE STRING "The targets to build")
option(SHADEROPT_INCLUDE_TESTS "Build the tests" OFF)
option(SHADEROPT_LINK_LLVM_DYLIB "Link with libLLVM.so, not the archives" OFF)
option(SHADEROPT_C_PASSES "Let the C library run -passes" ON)
set(SHADEROPT_PROFILE use CACHE STRING
  "Whether a release build with Clang has a profile: use, record or off")
option(SHADEROPT_SANITIZE "Build with ASan, UBSan and assertions (needs Clang)"
  OFF)
option(SHADEROPT_BUILD_FUZZERS "Build the libFuzzer targets (needs Clang)" OFF)
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)
option(SHADEROPT_INSTALL "Add the rules for installing and packaging"
  ${top_level})

if(NOT CMAKE_BUILD_TYPE AND top_level)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_package(SPIRV-Headers REQUIRED CONFIG)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

set(SHADEROPT_LLVM_LIBRARIES
  LLVMAsmParser LLVMBitReader LLVMBitWriter LLVMPasses LLVMPlugins)

if(SHADEROPT_SANITIZE)
  add_compile_options(-O1 -g1 -UNDEBUG -fno-omit-frame-pointer
    -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
if(SHADEROPT_BUILD_FUZZERS)
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()

include(cmake/Profile.cmake)
include(cmake/AddShaderOpt.cmake)
include(cmake/ShaderOptShaders.cmake)

add_subdirectory(lib)
add_subdirectory(tools)
if(SHADEROPT_INSTALL)
  include(cmake/Install.cmake)
endif()
if(SHADEROPT_INCLUDE_TESTS)
  shaderopt_add_subdirectories(ONLY unittests)
  shaderopt_add_subdirectories(ONLY test)
endif()
