add_shaderopt_library(ScalarTransforms
  DeadCode.cpp
  Peephole.cpp
  RetypePhis.cpp
  Simplify.cpp

  LINK ShaderOptAnalysis ShaderOptIR
  )
