add_shaderopt_library(SPIRVFrontend
  Arithmetic.cpp
  Buffers.cpp
  Composites.cpp
  Context.cpp
  Declarations.cpp
  Decorations.cpp
  Descriptors.cpp
  Extended.cpp
  FlowGraph.cpp
  Functions.cpp
  Images.cpp
  Locals.cpp
  Memory.cpp
  Modes.cpp
  Payloads.cpp
  SPIRV.cpp
  StageOps.cpp
  Survey.cpp
  Types.cpp
  Variable.cpp
  Varyings.cpp
  Waves.cpp

  LINK ShaderOptIR ShaderOptSPIRV
  )
