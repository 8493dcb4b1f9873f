add_shaderopt_library(Container
  Container.cpp
  DefinitionWriter.cpp
  ResourceDefinitions.cpp
  RootSignatures.cpp
  Scan.cpp
  Signature.cpp
  VariableComments.cpp

  LINK
  ShaderOptIR
  ShaderOptSupport
  )
