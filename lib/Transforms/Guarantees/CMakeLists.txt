add_shaderopt_library(GuaranteesTransforms
  DeclareSampleRate.cpp
  Divergence.cpp
  DropIdleClamps.cpp
  GuardIndices.cpp
  HoistDerivatives.cpp
  IndexBounds.cpp

  LINK ShaderOptIR
  )
