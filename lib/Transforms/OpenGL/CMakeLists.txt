add_shaderopt_library(OpenGLTransforms
  AssignUnits.cpp
  DropVulkanBindings.cpp
  ExpandSignedAtomics.cpp
  FlipPointCoord.cpp
  LinkTessellation.cpp
  LowerInstanceIndex.cpp
  LowerSampleInputs.cpp
  LowerShadowLod.cpp
  PadVaryings.cpp
  SplitVaryingArrays.cpp
  UnifyLocations.cpp

  LINK ShaderOptAnalysis ShaderOptIR ShaderOptSupport
  )
