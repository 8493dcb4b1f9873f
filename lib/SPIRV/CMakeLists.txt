get_target_property(spirv_include SPIRV-Headers::SPIRV-Headers
  INTERFACE_INCLUDE_DIRECTORIES)
list(GET spirv_include 0 spirv_include)
set(grammars ${spirv_include}/spirv/unified1)
set(generated
  ${PROJECT_BINARY_DIR}/include/shaderopt/SPIRV/GrammarEnums.inc
  ${CMAKE_CURRENT_BINARY_DIR}/GrammarTables.inc)
set(generator ${CMAKE_CURRENT_SOURCE_DIR}/generate_grammar.py)

add_custom_command(OUTPUT ${generated}
  COMMAND Python3::Interpreter ${generator} ${grammars} ${generated}
  DEPENDS ${generator} ${grammars}/spirv.core.grammar.json
  COMMENT "Generating SPIR-V's grammar tables"
  VERBATIM)

add_shaderopt_library(SPIRV
  Assembler.cpp
  Binary.cpp
  Capabilities.cpp
  Disassembler.cpp
  Extent.cpp
  Grammar.cpp
  ${generated}
  LINK ShaderOptSupport $<BUILD_INTERFACE:SPIRV-Headers::SPIRV-Headers>)
target_include_directories(ShaderOptSPIRV PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
