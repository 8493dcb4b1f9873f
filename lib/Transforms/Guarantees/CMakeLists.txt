add_shaderopt_library(GuaranteesTransforms
  DeclareSampleRate.cpp
  DefaultPointSize.cpp
  Divergence.cpp
  DropIdleClamps.cpp
  GuardControlPoints.cpp
  GuardIndices.cpp
  HoistDerivatives.cpp
  IndexBounds.cpp

  LINK ShaderOptIR
  )
