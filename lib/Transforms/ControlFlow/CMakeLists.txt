add_shaderopt_library(ControlFlowTransforms
  InlineCalls.cpp
  Irreducible.cpp
  Ladders.cpp
  MarkConvergence.cpp
  PrintStructure.cpp
  RegionPlan.cpp
  RepairDominance.cpp
  Restructurer.cpp
  Router.cpp
  Structurize.cpp
  LINK ShaderOptAnalysis ShaderOptIR)
