#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { float values[]; };
void main() {
  coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseAccumulator> tile;
  coopMatLoad(tile, values, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
  for (int i = 0; i < int(values[64]); ++i)
    tile = tile + tile;
  coopMatStore(tile, values, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
}
