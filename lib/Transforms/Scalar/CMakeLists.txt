add_shaderopt_library(ScalarTransforms
  DeadCode.cpp
  FitAccesses.cpp
  Peephole.cpp
  RetypePhis.cpp
  Simplify.cpp
  Vectorize.cpp

  LINK ShaderOptAnalysis ShaderOptIR
  )
