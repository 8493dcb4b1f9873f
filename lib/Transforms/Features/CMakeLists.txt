add_shaderopt_library(FeaturesTransforms
  EmulateDemote.cpp

  LINK ShaderOptIR
  )
