add_executable(shader-opt
  Batch.cpp
  Bench.cpp
  CommandLine.cpp
  Files.cpp
  PassOptions.cpp
  Reporter.cpp
  shader-opt.cpp
  )
shaderopt_configure(shader-opt)
set_source_files_properties(CommandLine.cpp PROPERTIES
  COMPILE_DEFINITIONS SHADEROPT_VERSION="${PROJECT_VERSION}")
target_link_libraries(shader-opt PRIVATE ShaderOptDriver)
shaderopt_link_llvm(shader-opt)
add_executable(ShaderOpt::shader-opt ALIAS shader-opt)
# Pass plugins take LLVM and the shader IR from the tool.
set_target_properties(shader-opt PROPERTIES ENABLE_EXPORTS ON)
