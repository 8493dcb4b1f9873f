add_shaderopt_unittest(Support
  ByteReaderTest.cpp
  TextTest.cpp

  LINK
  ShaderOptSupport
  )
