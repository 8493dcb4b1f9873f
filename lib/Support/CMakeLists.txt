add_shaderopt_library(Support
  AsmLexer.cpp
  AutoUpgrade.cpp
  ByteReader.cpp
  Environment.cpp
  Error.cpp
  Files.cpp
  FloatText.cpp
  Guard.cpp
  LLVMText.cpp
  VersionExtensions.cpp
  )
set_source_files_properties(Guard.cpp PROPERTIES
  COMPILE_OPTIONS -fexceptions SKIP_PRECOMPILE_HEADERS ON)
