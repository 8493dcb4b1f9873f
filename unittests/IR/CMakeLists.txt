add_shaderopt_unittest(IR RegistersTest.cpp ShaderBuilderTest.cpp LINK ShaderOptIR)
