add_shaderopt_library(FeaturesTransforms
  ChooseModes.cpp
  EmulateDemote.cpp

  LINK ShaderOptIR
  )
