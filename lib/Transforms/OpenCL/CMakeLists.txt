add_shaderopt_library(OpenCLTransforms
  AssignArguments.cpp
  Buffers.cpp
  ExpandMath.cpp
  Library.cpp
  MakeKernel.cpp

  LINK ShaderOptAnalysis ShaderOptIR
  )
