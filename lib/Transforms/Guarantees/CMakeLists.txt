add_shaderopt_library(GuaranteesTransforms
  DeclareSampleRate.cpp
  DefaultPointSize.cpp
  DropIdleClamps.cpp
  GatherBarriers.cpp
  GuardControlPoints.cpp
  GuardIndices.cpp
  HoistDerivatives.cpp

  LINK ShaderOptIR
  )
