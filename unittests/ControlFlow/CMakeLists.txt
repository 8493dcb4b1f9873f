add_shaderopt_unittest(ControlFlow
  RandomGraph.cpp
  StructurizeTest.cpp
  Tracer.cpp
  LINK ShaderOptControlFlowTransforms)
