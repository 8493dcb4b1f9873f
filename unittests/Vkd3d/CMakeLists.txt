add_shaderopt_unittest(Vkd3d DropInTest.cpp
  LINK ShaderOptVkd3d ShaderOptD3DBCFrontend ShaderOptSPIRVTarget
       ShaderOptGLSLTarget ShaderOptDXBCFrontend)
