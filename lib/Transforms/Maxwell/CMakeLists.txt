add_shaderopt_library(MaxwellTransforms
  AddressSources.cpp
  CancelHalves.cpp
  CancelPerspective.cpp
  HandleAccesses.cpp
  HandleBinder.cpp
  HandleOptions.cpp
  HandleSources.cpp
  OrderOutputs.cpp
  RawTexels.cpp
  RecoverDerivatives.cpp
  RecoverMultiplies.cpp
  Recovery.cpp
  TextureOffsets.cpp
  TraceBuffers.cpp
  TraceHandles.cpp

  LINK ShaderOptAnalysis ShaderOptIR
  )
