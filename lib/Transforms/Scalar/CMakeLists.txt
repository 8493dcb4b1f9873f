add_shaderopt_library(ScalarTransforms
  DeadCode.cpp
  DeleteLoops.cpp
  ExposeLoopBounds.cpp
  FitAccesses.cpp
  ForwardCopies.cpp
  InferNonUniform.cpp
  Peephole.cpp
  PlaceValues.cpp
  RetypePhis.cpp
  Simplify.cpp
  SplitPositionMath.cpp
  SpreadPrecision.cpp
  Vectorize.cpp

  LINK ShaderOptAnalysis ShaderOptIR
  )
