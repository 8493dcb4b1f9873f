add_shaderopt_unittest(Legalize
  Evaluator.cpp
  LegalizeTest.cpp
  RandomProgram.cpp
  LINK ShaderOptLegalizeTransforms)
