add_shaderopt_library(Container
  Container.cpp
  ResourceDefinitions.cpp
  Signature.cpp

  LINK
  ShaderOptSupport
  )
