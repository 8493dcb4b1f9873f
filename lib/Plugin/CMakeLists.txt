# LLVM's symbols come from the program that loads the plugin.
add_library(ShaderOptPlugin MODULE Plugin.cpp)
shaderopt_configure(ShaderOptPlugin)
set_target_properties(ShaderOptPlugin PROPERTIES PREFIX "" EXPORT_NAME Plugin)
target_compile_definitions(ShaderOptPlugin PRIVATE
  SHADEROPT_VERSION="${PROJECT_VERSION}")
target_link_libraries(ShaderOptPlugin PRIVATE ShaderOptDriver)
add_library(ShaderOpt::Plugin ALIAS ShaderOptPlugin)
