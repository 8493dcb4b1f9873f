add_shaderopt_library(StateTransforms
  AdjustClipSpace.cpp
  AlphaTest.cpp
  ClipPlanes.cpp
  DualSource.cpp
  FlatShading.cpp
  Fog.cpp
  HalfPixel.cpp
  LowerState.cpp
  OutputSwizzle.cpp
  PointSize.cpp
  PointSprite.cpp
  SamplerState.cpp
  StateBuilder.cpp
  StateOptions.cpp
  LINK ShaderOptIR ShaderOptSupport
  )
