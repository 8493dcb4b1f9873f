add_shaderopt_library(VendorTransforms
  DecodeAGS.cpp
  DecodeNVAPI.cpp
  LowerHitObjects.cpp
  NarrowFloats.cpp
  Sequences.cpp
  WaveMatrices.cpp
  WideAtomics.cpp

  LINK ShaderOptIR
  )
