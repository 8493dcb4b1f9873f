add_shaderopt_library(Support
  AsmLexer.cpp
  ByteReader.cpp
  Error.cpp
  FloatText.cpp
  LLVMText.cpp
  )
