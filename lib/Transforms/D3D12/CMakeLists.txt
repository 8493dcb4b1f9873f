add_shaderopt_library(D3D12Transforms
  ApplyRootSignature.cpp
  LinkToMesh.cpp
  RootArguments.cpp
  RootSignature.cpp

  LINK
  ShaderOptIR
  )
