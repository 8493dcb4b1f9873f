add_shaderopt_library(GuaranteesTransforms
  DeclareSampleRate.cpp
  DefaultPointSize.cpp
  DropIdleClamps.cpp
  GuardControlPoints.cpp
  GuardIndices.cpp
  HoistDerivatives.cpp

  LINK ShaderOptIR
  )
