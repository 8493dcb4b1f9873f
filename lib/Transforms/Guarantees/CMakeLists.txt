add_shaderopt_library(GuaranteesTransforms
  DeclareSampleRate.cpp
  Divergence.cpp
  GuardIndices.cpp
  HoistDerivatives.cpp
  IndexBounds.cpp

  LINK ShaderOptIR
  )
target_sources(ShaderOptIR PRIVATE ${PROJECT_SOURCE_DIR}/lib/IR/Bounds.cpp)
