add_shaderopt_library(CAPI ShaderOpt.cpp LINK ShaderOptDriver)
target_compile_definitions(ShaderOptCAPI PRIVATE
  SHADEROPT_VERSION="${PROJECT_VERSION}")

# The shared library holds its own copy of LLVM, and exports none of it.
add_library(ShaderOpt SHARED $<TARGET_OBJECTS:ShaderOptCAPI>)
add_library(ShaderOpt::ShaderOpt ALIAS ShaderOpt)
target_link_libraries(ShaderOpt PRIVATE ShaderOptDriver)
shaderopt_link_llvm(ShaderOpt)
target_include_directories(ShaderOpt INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# LLVM allocates on loading and never frees that, so `dlclose` must leave the
# library loaded, or each `dlopen` would lose the same memory again.
target_link_options(ShaderOpt PRIVATE
  LINKER:--version-script=${exports} LINKER:--gc-sections LINKER:-z,nodelete)
set_target_properties(ShaderOpt PROPERTIES
  LINKER_LANGUAGE CXX LINK_DEPENDS ${exports}
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
