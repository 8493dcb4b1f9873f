add_shaderopt_library(FeaturesTransforms
  CheckKeptSPIRV.cpp
  ChooseModes.cpp
  ChooseViews.cpp
  DropResidency.cpp
  EmulateDemote.cpp
  ExpandFunctions.cpp
  ExpandOperations.cpp
  FitLayout.cpp
  FitResources.cpp
  ForwardBuiltins.cpp
  GuardAccesses.cpp
  PrintRequirements.cpp

  LINK ShaderOptAnalysis ShaderOptIR
  )
