add_shaderopt_library(ReadabilityTransforms
  CrossProducts.cpp
  DropExactness.cpp
  FloatFunctions.cpp
  Formulas.cpp
  IndexMembers.cpp
  RecoverFunctions.cpp
  RecoverMatrices.cpp

  LINK ShaderOptAnalysis ShaderOptIR ShaderOptScalarTransforms
  )
