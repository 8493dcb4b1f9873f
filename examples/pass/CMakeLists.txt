cmake_minimum_required(VERSION 3.20)
project(ShowDiscards LANGUAGES C CXX)

find_package(ShaderOpt REQUIRED COMPONENTS CXX)

# LLVM's symbols come from the program that loads the plugin.
add_library(ShowDiscards MODULE ShowDiscards.cpp)
set_target_properties(ShowDiscards PROPERTIES PREFIX "")
target_link_libraries(ShowDiscards PRIVATE ShaderOpt::IR)

add_custom_target(check
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -sv ${CMAKE_CURRENT_SOURCE_DIR}/test
    -Dshaderopt=${ShaderOpt_LIT_CONFIG}
    -Dbuild=${CMAKE_CURRENT_BINARY_DIR}
    -Dplugin=$<TARGET_FILE:ShowDiscards>
  DEPENDS ShowDiscards
  VERBATIM)
