add_shaderopt_library(OpenGLTransforms
  AssignUnits.cpp
  AssumeImageFormats.cpp
  DropVulkanBindings.cpp
  ExpandSampling.cpp
  ExpandSignedAtomics.cpp
  FlipPointCoord.cpp
  LinkTessellation.cpp
  Lower1DTextures.cpp
  LowerInstanceIndex.cpp
  LowerSampleInputs.cpp
  MatchInterpolation.cpp
  PadVaryings.cpp
  SplitVaryingArrays.cpp
  UnifyLocations.cpp

  LINK ShaderOptAnalysis ShaderOptIR ShaderOptSupport
  )
