# The tests build this as a part of the project. By itself, it takes the project
# through FetchContent, with the compiler and flags that it is given:
#
#   cmake -S test/Package/Soak -B soak -DREPOSITORY=file://$PWD -DCMAKE_CXX_FLAGS=-fsanitize=thread
cmake_minimum_required(VERSION 3.20)
project(Soak LANGUAGES CXX)

if(NOT TARGET ShaderOpt::ShaderOpt)
  include(FetchContent)
  FetchContent_Declare(ShaderOpt GIT_REPOSITORY "${REPOSITORY}" GIT_TAG origin/HEAD)
  FetchContent_MakeAvailable(ShaderOpt)
  shaderopt_add_shaders(shaders REFLECT
    SOURCES ${shaderopt_SOURCE_DIR}/examples/triangle/pixel.asm)
endif()

find_package(Threads REQUIRED)
add_executable(soak soak.cpp)
target_compile_features(soak PRIVATE cxx_std_17)
target_link_libraries(soak PRIVATE ShaderOpt::ShaderOpt Threads::Threads)
