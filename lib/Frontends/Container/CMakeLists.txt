add_shaderopt_library(Container
  Container.cpp
  Signature.cpp

  LINK
  ShaderOptSupport
  )
