add_shaderopt_library(OpenCLTarget
  Buffers.cpp
  Kernel.cpp
  Library.cpp
  Translator.cpp

  LINK ShaderOptIR
  )
