add_shaderopt_library(BindingsTransforms
  AssignBindings.cpp
  AssignLocations.cpp
  BindingOptions.cpp
  InferCoherence.cpp
  PlaceResources.cpp
  SelectEntry.cpp
  StreamOutput.cpp
  StreamOutputOptions.cpp
  TexelBuffers.cpp

  LINK ShaderOptAnalysis ShaderOptIR
  )
