add_shaderopt_library(FeaturesTransforms
  ChooseModes.cpp
  ChooseViews.cpp
  EmulateDemote.cpp
  ExpandOperations.cpp
  FitLayout.cpp
  PrintRequirements.cpp

  LINK ShaderOptAnalysis ShaderOptIR
  )
