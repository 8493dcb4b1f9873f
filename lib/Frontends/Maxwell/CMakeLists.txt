set(generated EncodingEnums.inc EncodingTables.inc)
add_custom_command(OUTPUT ${generated} BYPRODUCTS Instructions.json
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen --dump-json
    -I ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/Instructions.td
    -o Instructions.json
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/generate_encodings.py
    Instructions.json ${generated}
  DEPENDS Instructions.td Syntax.td generate_encodings.py
  COMMENT "Generating Maxwell's encoding tables"
  VERBATIM)

add_shaderopt_library(MaxwellFrontend
  Arithmetic.cpp
  Assembler.cpp
  BranchTables.cpp
  ConstantBanks.cpp
  Counts.cpp
  Cubin.cpp
  DKSH.cpp
  Denormals.cpp
  Directives.cpp
  Disassembler.cpp
  Encoding.cpp
  FlowGraph.cpp
  LoopExits.cpp
  Lower.cpp
  LowerAtomic.cpp
  LowerAttribute.cpp
  LowerBits.cpp
  LowerConversion.cpp
  LowerFloat.cpp
  LowerImage.cpp
  LowerInteger.cpp
  LowerMemory.cpp
  LowerMove.cpp
  LowerSkipped.cpp
  LowerTexture.cpp
  LowerVideo.cpp
  LowerWarp.cpp
  Machine.cpp
  Matcher.cpp
  Modes.cpp
  Needs.cpp
  OrderingTicket.cpp
  Passthrough.cpp
  Printer.cpp
  Program.cpp
  ProgramHeader.cpp
  RealText.cpp
  Rounding.cpp
  Varyings.cpp
  ${generated}

  LINK ShaderOptAnalysis ShaderOptIR
  )
target_include_directories(ShaderOptMaxwellFrontend PRIVATE
  ${CMAKE_CURRENT_BINARY_DIR})
