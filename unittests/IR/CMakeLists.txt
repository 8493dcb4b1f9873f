add_shaderopt_unittest(IR DeclarationPoolTest.cpp RegistersTest.cpp ShaderBuilderTest.cpp
  ValueFactsTest.cpp LINK ShaderOptIR)
