add_shaderopt_library(D3D
  Arithmetic.cpp
  DeclareVaryings.cpp
  Flow.cpp
  Resources.cpp
  Textures.cpp
  Varyings.cpp

  LINK
  ShaderOptIR
  )
