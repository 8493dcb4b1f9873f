add_shaderopt_library(DXBCFrontend
  Assembler.cpp
  Comments.cpp
  Decoder.cpp
  DefinitionComments.cpp
  Disassembler.cpp
  InstructionInfo.cpp
  InstructionParser.cpp
  InstructionPrinter.cpp
  Nesting.cpp
  OperandParser.cpp
  Spellings.cpp
  SystemValues.cpp

  LINK
  ShaderOptContainer
  )
