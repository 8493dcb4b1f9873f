add_shaderopt_library(D3DBCFrontend
  Assembler.cpp
  ConstantTable.cpp
  Decoder.cpp
  Disassembler.cpp
  Encoder.cpp
  Instruction.cpp
  Lower.cpp
  LINK ShaderOptSupport
  )
