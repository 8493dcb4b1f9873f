cmake_minimum_required(VERSION 3.20)
project(ShowDiscards LANGUAGES C CXX)

find_package(ShaderOpt REQUIRED COMPONENTS CXX)

# LLVM's symbols come from the program that loads the plugin.
add_library(ShowDiscards MODULE ShowDiscards.cpp)
set_target_properties(ShowDiscards PROPERTIES PREFIX "")
target_link_libraries(ShowDiscards PRIVATE ShaderOpt::IR)

add_custom_target(check
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -sv ${CMAKE_CURRENT_SOURCE_DIR}/test
    -Dbuild=${CMAKE_CURRENT_BINARY_DIR}
    -Dllvm_tools=${LLVM_TOOLS_BINARY_DIR}
    -Dshader_opt_tools=$<TARGET_FILE_DIR:ShaderOpt::shader-opt>
    -Dshader_opt_plugin=$<TARGET_FILE:ShaderOpt::Plugin>
    -Dplugin=$<TARGET_FILE:ShowDiscards>
  DEPENDS ShowDiscards
  VERBATIM)
