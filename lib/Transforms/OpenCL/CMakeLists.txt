add_shaderopt_library(OpenCLTransforms
  AssignArguments.cpp
  ExpandMath.cpp

  LINK ShaderOptAnalysis ShaderOptIR
  )
