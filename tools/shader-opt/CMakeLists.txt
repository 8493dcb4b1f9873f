add_executable(shader-opt
  Batch.cpp
  Bench.cpp
  BitcodeProcess.cpp
  CommandLine.cpp
  Depfile.cpp
  Extensions.cpp
  Extract.cpp
  Files.cpp
  Inputs.cpp
  Observers.cpp
  PassOptions.cpp
  Places.cpp
  Reporter.cpp
  Version.cpp
  shader-opt.cpp
  )
shaderopt_configure(shader-opt)
shaderopt_record_commit(shader-opt)
set_source_files_properties(Version.cpp PROPERTIES
  COMPILE_DEFINITIONS SHADEROPT_VERSION="${PROJECT_VERSION}")
target_link_libraries(shader-opt PRIVATE ShaderOptDriver)
shaderopt_link_llvm(shader-opt)
add_executable(ShaderOpt::shader-opt ALIAS shader-opt)
# Pass plugins take LLVM and the shader IR from the tool.
set_target_properties(shader-opt PROPERTIES ENABLE_EXPORTS ON)

# Starting up is most of one small translation, and page faults are most of
# that. These spare the loader its relocations, and put the static constructors
# of LLVM side by side.
if(NOT SHADEROPT_LINK_LLVM_DYLIB AND NOT SHADEROPT_SANITIZE)
  include(CheckLinkerFlag)
  foreach(flag -no-pie -static-libstdc++ -static-libgcc
      LINKER:--gc-sections LINKER:-T,${CMAKE_CURRENT_SOURCE_DIR}/Startup.ld)
    string(MAKE_C_IDENTIFIER "SHADEROPT_LINKER_HAS_${flag}" known)
    check_linker_flag(CXX "${flag};LINKER:--fatal-warnings" ${known})
    if(${known})
      target_link_options(shader-opt PRIVATE ${flag})
    endif()
  endforeach()
endif()
