set(tables ${PROJECT_SOURCE_DIR}/include/shaderopt/IR)
set(out ${PROJECT_BINARY_DIR}/include/shaderopt/IR)
file(GLOB records CONFIGURE_DEPENDS ${tables}/*.td)
set(generated Enums.h.inc Ops.def Ops.h.inc OpTables.inc ShaderBuilder.h.inc
  ShaderBuilder.cpp.inc operations.md)
list(TRANSFORM generated PREPEND ${out}/)

file(MAKE_DIRECTORY ${out})
add_custom_command(OUTPUT Ops.json BYPRODUCTS ${generated}
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen --dump-json -I ${tables}
    ${tables}/Ops.td -o Ops.json
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/generate.py
    Ops.json ${out}
  DEPENDS ${records} generate.py
  COMMENT "Generating the shader IR's operations")
add_custom_target(ShaderOptIRGenerated DEPENDS Ops.json)

add_custom_target(update-operations-page
  COMMAND ${CMAKE_COMMAND} -E copy ${out}/operations.md
    ${PROJECT_SOURCE_DIR}/docs/operations.md)
add_dependencies(update-operations-page ShaderOptIRGenerated)

add_shaderopt_library(IR
  BitExpansions.cpp
  Bounds.cpp
  BuilderCache.cpp
  Convergence.cpp
  Diagnostics.cpp
  Enums.cpp
  EraseVaryings.cpp
  Fingerprints.cpp
  Hints.cpp
  HitObjects.cpp
  Interface.cpp
  InterfaceAnalysis.cpp
  InterfaceMetadata.cpp
  Interlock.cpp
  LegacyProducts.cpp
  Listing.cpp
  Ops.cpp
  Precision.cpp
  Predication.cpp
  Registers.cpp
  Remarks.cpp
  ShaderBuilder.cpp
  ShaderFolder.cpp
  SourceLines.cpp
  Types.cpp
  Uniformity.cpp
  ValueFacts.cpp
  ValueFactsControl.cpp
  ValueFactsFloats.cpp
  ValueFactsLanes.cpp
  Variables.cpp
  VaryingList.cpp
  Verifier.cpp
  VerifyInterface.cpp
  VerifyTextures.cpp
  VerifyVariables.cpp

  LINK ShaderOptSPIRV ShaderOptSupport
  )
add_dependencies(ShaderOptIR ShaderOptIRGenerated)
