add_shaderopt_unittest(Maxwell HostTest.cpp
  LINK ShaderOptCAPI ShaderOptMaxwellFrontend)
