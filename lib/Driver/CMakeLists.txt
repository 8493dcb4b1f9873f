file(GLOB joints CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.cpp)
set(sources "")
set(libraries "")

# Joins each component of one layer that is built to the driver, through
# <layer>/<name>.cpp, and lists those that have such a file in <layer>.def.
function(join_components layer suffix)
  string(TOUPPER ${layer} key)
  get_property(names GLOBAL PROPERTY SHADEROPT_BUILT_${key})
  set(rows "")
  foreach(name IN LISTS names)
    list(APPEND libraries ShaderOpt${name}${suffix})
    if(${layer}/${name}.cpp IN_LIST joints)
      list(APPEND sources ${layer}/${name}.cpp)
      string(APPEND rows "SHADEROPT_${key}(${name})\n")
    endif()
  endforeach()
  file(CONFIGURE OUTPUT ${layer}.def CONTENT "${rows}")
  set(sources ${sources} PARENT_SCOPE)
  set(libraries ${libraries} PARENT_SCOPE)
endfunction()

join_components(Frontends Frontend)
join_components(Transforms Transforms)
join_components(Targets Target)

# The pipeline includes each group's headers, and the registry its rows too.
get_property(groups GLOBAL PROPERTY SHADEROPT_BUILT_TRANSFORMS)
set(includes "")
set(rows "")
foreach(group IN LISTS groups)
  file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include
    ${PROJECT_SOURCE_DIR}/include/shaderopt/Transforms/${group}/*.h)
  foreach(header IN LISTS headers)
    string(APPEND includes "#include \"${header}\"\n")
  endforeach()
  string(TOUPPER ${group} key)
  string(APPEND includes "#define SHADEROPT_HAS_${key}_PASSES\n")
  string(APPEND rows "#include \"../Transforms/${group}/Passes.def\"\n")
endforeach()
file(CONFIGURE OUTPUT PassHeaders.inc CONTENT "${includes}")
file(CONFIGURE OUTPUT PassRows.inc CONTENT "${rows}")

add_shaderopt_library(Driver
  Applicability.cpp
  BindingMap.cpp
  CArrays.cpp
  Checksum.cpp
  Companions.cpp
  Compilation.cpp
  Component.cpp
  DeviceCheck.cpp
  DeviceProfile.cpp
  ExtensionPoints.cpp
  Extract.cpp
  ForeignFiles.cpp
  ForeignHost.cpp
  Input.cpp
  InputListing.cpp
  JSONFile.cpp
  LLVMPasses.cpp
  Link.cpp
  Options.cpp
  PassRegistry.cpp
  Pipeline.cpp
  PipelineText.cpp
  Pipelines.cpp
  Prerequisites.cpp
  ReadIR.cpp
  ShaderTarget.cpp
  Translate.cpp
  UndeclaredOps.cpp
  Verification.cpp
  ${sources}

  LINK ShaderOptAnalysis ShaderOptContainer ShaderOptIR ShaderOptSPIRV ${libraries}
  )
target_include_directories(ShaderOptDriver PRIVATE
  ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})

# An object comes before the archives, so the linker never takes the registry.
add_library(ShaderOptNoPasses OBJECT NoPasses.cpp)
shaderopt_configure(ShaderOptNoPasses)
target_link_libraries(ShaderOptNoPasses PRIVATE ShaderOptDriver)
target_include_directories(ShaderOptNoPasses PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# What a C++ program links.
add_library(ShaderOptCXX INTERFACE)
add_library(ShaderOpt::CXX ALIAS ShaderOptCXX)
set_target_properties(ShaderOptCXX PROPERTIES EXPORT_NAME CXX)
target_link_libraries(ShaderOptCXX INTERFACE ShaderOptDriver LLVM)
