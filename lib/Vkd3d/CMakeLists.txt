# The drop-in for vkd3d-shader. It lies in a folder of its own, which users put
# on the loader's path.
add_shaderopt_shared_library(ShaderOptVkd3d exports.map
  Call.cpp
  Compile.cpp
  Exports.cpp
  Layout.cpp
  RootSignature.cpp
  Scan.cpp
  State.cpp
  System.cpp
  $<TARGET_OBJECTS:ShaderOptCAPI>
  $<TARGET_OBJECTS:ShaderOptNoPasses>
  )
shaderopt_configure(ShaderOptVkd3d)
target_compile_definitions(ShaderOptVkd3d PRIVATE
  SHADEROPT_VERSION="${PROJECT_VERSION}")
set_target_properties(ShaderOptVkd3d PROPERTIES
  OUTPUT_NAME vkd3d-shader SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/vkd3d)
