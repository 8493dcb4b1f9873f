add_shaderopt_unittest(IR BuilderCacheTest.cpp RegistersTest.cpp ShaderBuilderTest.cpp
  ValueFactsTest.cpp LINK ShaderOptIR)
