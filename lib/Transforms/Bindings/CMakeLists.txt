add_shaderopt_library(BindingsTransforms
  ApplyLayout.cpp
  AssignBindings.cpp
  AssignLocations.cpp
  BindingOptions.cpp
  CombineSamplers.cpp
  InferCoherence.cpp
  PlaceResources.cpp
  SelectEntry.cpp
  SetUpEntry.cpp
  StreamOutput.cpp
  StreamOutputOptions.cpp
  TexelBuffers.cpp

  LINK ShaderOptAnalysis ShaderOptIR
  )
