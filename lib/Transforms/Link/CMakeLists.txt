add_shaderopt_library(LinkTransforms
  LinkInputs.cpp
  Packing.cpp
  PlaceVaryings.cpp
  PruneOutputs.cpp
  Varyings.cpp

  LINK ShaderOptAnalysis ShaderOptIR
  )
