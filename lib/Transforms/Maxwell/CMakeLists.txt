add_shaderopt_library(MaxwellTransforms
  CancelHalves.cpp
  CancelPerspective.cpp
  HandleOptions.cpp
  HandleSources.cpp
  OrderOutputs.cpp
  RawTexels.cpp
  RecoverDerivatives.cpp
  RecoverMultiplies.cpp
  Recovery.cpp
  TraceBuffers.cpp
  TraceHandles.cpp

  LINK ShaderOptIR
  )
