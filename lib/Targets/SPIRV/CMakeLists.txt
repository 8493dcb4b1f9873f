get_target_property(spirv_include SPIRV-Headers::SPIRV-Headers
  INTERFACE_INCLUDE_DIRECTORIES)
list(GET spirv_include 0 spirv_include)
file(READ ${spirv_include}/spirv/unified1/spirv.core.grammar.json grammar)
foreach(extension SPV_KHR_compute_shader_derivatives
    SPV_KHR_maximal_reconvergence SPV_KHR_ray_tracing_position_fetch)
  string(FIND "${grammar}" ${extension} place)
  if(place EQUAL -1)
    message(NOTICE "${extension} is off: these SPIRV-Headers are too old")
  endif()
endforeach()

add_shaderopt_library(SPIRVTarget
  Arithmetic.cpp
  BufferWriter.cpp
  Composites.cpp
  Descriptors.cpp
  FunctionWriter.cpp
  HitObjects.cpp
  ImageWriter.cpp
  Importer.cpp
  KeptEntry.cpp
  LayoutTypes.cpp
  LineWriter.cpp
  Link.cpp
  ModuleBuilder.cpp
  OperationWriter.cpp
  Requirements.cpp
  SnippetWriter.cpp
  VariableWriter.cpp
  VaryingWriter.cpp
  Writer.cpp
  WriterContext.cpp

  LINK ShaderOptAnalysis ShaderOptIR ShaderOptSPIRV
  )
