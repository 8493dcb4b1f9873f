cmake_minimum_required(VERSION 3.20)
project(Triangle LANGUAGES C)

find_package(ShaderOpt REQUIRED)
find_package(Vulkan 1.3 REQUIRED)
find_library(CJSON cjson REQUIRED)

add_executable(triangle Device.c Pipeline.c Resources.c Triangle.c)
target_compile_features(triangle PRIVATE c_std_11)
target_link_libraries(triangle PRIVATE
  ShaderOpt::ShaderOpt Vulkan::Vulkan ${CJSON})

# Assembles vertex.asm.dxbc and pixel.asm.dxbc, as a game would ship them.
shaderopt_add_shaders(shaders FORMAT dxbc SOURCES vertex.asm pixel.asm)
