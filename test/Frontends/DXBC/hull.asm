// A position that fxc left unmarked is still the built-in, and the greatest
// factor applies after a join phase has read the factors.
//
// RUN: shader-opt -O0 %s | FileCheck %s
// RUN: %if target-spirv %{ shader-opt --target=spirv %s -o %t && %validate-spirv %t %}
//
// input:  SV_Position   0 xyzw 0 POS     float
// output: SV_Position   0 xyzw 0 NONE    float
// patch:  SV_TessFactor 0 x    0 LINEDEN float
// patch:  SV_TessFactor 1 x    1 LINEDET float
// patch:  COPY          0 y    0 NONE    float
hs_5_0
hs_decls
dcl_input_control_point_count 2
dcl_output_control_point_count 2
dcl_tessellator_domain domain_isoline
dcl_tessellator_partitioning partitioning_integer
dcl_tessellator_output_primitive output_line
dcl_hs_max_tessfactor l(9.0)
// CHECK: @llvm.shader.output.store.v4f32.vertex(i32 0,
hs_fork_phase
dcl_hs_fork_phase_instance_count 2
dcl_output_siv o0.x, finalLineDensityTessFactor
dcl_output_siv o1.x, finalLineDetailTessFactor
dcl_indexrange o0.x 2
// CHECK: @llvm.shader.output.store.f32(i32 1, i32 0, i32 0, float 2.0
// CHECK: @llvm.shader.output.store.f32(i32 1, i32 1, i32 0, float 2.0
mov o[vForkInstanceID.x + 0].x, l(20.0)
ret
hs_join_phase
dcl_output o0.y
// CHECK: [[FACTOR:%.+]] = call float @llvm.shader.output.load.f32(i32 1, i32 1,
// CHECK: @llvm.shader.output.store.f32(i32 2, i32 0, i32 0, float [[FACTOR]],
mov o0.y, vpc1.x
ret
// CHECK-COUNT-2: select {{.*}}float 9.0
// CHECK: !"builtin", !"position"
