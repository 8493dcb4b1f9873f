add_shaderopt_library(Container
  Container.cpp
  ResourceDefinitions.cpp
  RootSignatures.cpp
  Scan.cpp
  Signature.cpp

  LINK
  ShaderOptIR
  ShaderOptSupport
  )
