add_shaderopt_unittest(Driver CAPITest.cpp HostTest.cpp TranslateTest.cpp
  LINK ShaderOptCAPI ShaderOptSPIRVTarget ShaderOptD3DBCFrontend)
