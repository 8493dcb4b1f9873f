# Writes the part of lit's configuration that depends on the build.

find_program(SHADEROPT_SPIRV_VAL spirv-val DOC "spirv-val, for the tests")
get_filename_component(SHADEROPT_KHRONOS_TOOLS_DIR ${SHADEROPT_SPIRV_VAL} DIRECTORY)
if(SHADEROPT_SANITIZE)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER}
      -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
    OUTPUT_VARIABLE SHADEROPT_SANITIZER_RUNTIME OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_subdirectory(Package/Soak)

add_custom_target(check-shader-opt
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -sv ${CMAKE_CURRENT_BINARY_DIR}
  COMMENT "Running the lit tests"
  USES_TERMINAL)
foreach(program shader-opt shader-opt-fuzzer
    ShaderOpt ShaderOptManPage ShaderOptPlugin ShaderOptVkd3d soak)
  if(TARGET ${program})
    add_dependencies(check-shader-opt ${program})
  endif()
endforeach()
