# Without libFuzzer the same program runs the files that it is given, which is
# how the tests keep the targets working.
if(NOT SHADEROPT_BUILD_FUZZERS AND NOT SHADEROPT_INCLUDE_TESTS)
  return()
endif()

add_executable(shader-opt-fuzzer Fuzzer.cpp)
shaderopt_configure(shader-opt-fuzzer)
target_link_libraries(shader-opt-fuzzer PRIVATE ShaderOptDriver LLVM)
if(SHADEROPT_BUILD_FUZZERS)
  target_link_options(shader-opt-fuzzer PRIVATE -fsanitize=fuzzer)
else()
  target_compile_definitions(shader-opt-fuzzer PRIVATE SHADEROPT_REPLAY_ONLY)
endif()

foreach(name container dxil dxbc d3dbc maxwell spirv asm root-signature binding-map
    extract original)
  add_custom_command(TARGET shader-opt-fuzzer POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E create_symlink shader-opt-fuzzer
      $<TARGET_FILE:shader-opt-fuzzer>--${name})
endforeach()
