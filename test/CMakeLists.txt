# Writes the part of lit's configuration that depends on the build.

find_program(SHADEROPT_SPIRV_VAL spirv-val DOC "spirv-val, for the tests")
get_filename_component(SHADEROPT_KHRONOS_TOOLS_DIR ${SHADEROPT_SPIRV_VAL} DIRECTORY)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_subdirectory(Execution/Runner)
add_subdirectory(Package/Soak)

add_custom_target(check-shader-opt
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -sv ${CMAKE_CURRENT_BINARY_DIR}
  COMMENT "Running the lit tests"
  USES_TERMINAL)
foreach(program run-shaders shader-opt ShaderOpt ShaderOptManPage ShaderOptPlugin soak)
  if(TARGET ${program})
    add_dependencies(check-shader-opt ${program})
  endif()
endforeach()
