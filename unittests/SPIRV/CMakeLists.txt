add_shaderopt_unittest(SPIRV BinaryTest.cpp LINK ShaderOptSPIRV)
