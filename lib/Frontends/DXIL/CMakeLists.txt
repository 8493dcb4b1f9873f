add_shaderopt_library(DXILFrontend
  Bitcode.cpp
  Bitstream.cpp
  DXIL.cpp
  ReadConstants.cpp
  ReadFunction.cpp
  ReadMetadata.cpp
  ReadModule.cpp
  Rebuild.cpp

  LINK
  ShaderOptContainer
  )
