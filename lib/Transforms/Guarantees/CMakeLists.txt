add_shaderopt_library(GuaranteesTransforms
  DeclareSampleRate.cpp
  Divergence.cpp
  GuardIndices.cpp
  HoistDerivatives.cpp
  IndexBounds.cpp

  LINK ShaderOptIR
  )
