add_shaderopt_unittest(IR DeclarationPoolTest.cpp RegistersTest.cpp ShaderBuilderTest.cpp LINK ShaderOptIR)
