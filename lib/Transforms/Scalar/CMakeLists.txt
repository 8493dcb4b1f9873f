add_shaderopt_library(ScalarTransforms
  DeadCode.cpp
  FitAccesses.cpp
  Peephole.cpp
  RetypePhis.cpp
  Simplify.cpp
  SplitPositionMath.cpp
  Vectorize.cpp

  LINK ShaderOptAnalysis ShaderOptIR
  )
