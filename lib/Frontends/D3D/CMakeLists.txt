add_shaderopt_library(D3D
  Arithmetic.cpp
  DeclareVaryings.cpp
  Feedback.cpp
  Flow.cpp
  Names.cpp
  Resources.cpp
  Textures.cpp
  Varyings.cpp

  LINK
  ShaderOptContainer
  ShaderOptIR
  )
