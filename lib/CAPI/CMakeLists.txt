add_shaderopt_library(CAPI
  Direct3D.cpp
  Layout.cpp
  Options.cpp
  Reflection.cpp
  ShaderOpt.cpp

  LINK ShaderOptDriver
  )
target_compile_definitions(ShaderOptCAPI PRIVATE
  SHADEROPT_VERSION="${PROJECT_VERSION}")

add_shaderopt_shared_library(ShaderOpt exports.map
  $<TARGET_OBJECTS:ShaderOptCAPI>)
add_library(ShaderOpt::ShaderOpt ALIAS ShaderOpt)
if(NOT SHADEROPT_C_PASSES)
  target_sources(ShaderOpt PRIVATE $<TARGET_OBJECTS:ShaderOptNoPasses>)
endif()
target_include_directories(ShaderOpt INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
set_target_properties(ShaderOpt PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
