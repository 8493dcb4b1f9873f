add_shaderopt_library(WorkaroundsTransforms
  ForceNonUniform.cpp
  ForcePrecise.cpp
  InsertBarriers.cpp
  NarrowRelaxed.cpp
  SplitPreciseMad.cpp
  ZeroSharedMemory.cpp

  LINK ShaderOptIR
  )
