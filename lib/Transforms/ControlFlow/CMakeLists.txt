add_shaderopt_library(ControlFlowTransforms
  Inline.cpp
  Irreducible.cpp
  PrintStructure.cpp
  RegionPlan.cpp
  RepairDominance.cpp
  Restructurer.cpp
  Router.cpp
  Structurize.cpp
  LINK ShaderOptAnalysis ShaderOptIR)
