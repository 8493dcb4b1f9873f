// Direct3D defines what LLVM leaves open, and drivers may hide a missing guard.
//
// RUN: shader-opt -O0 %s | FileCheck %s
cs_5_0
dcl_globalFlags refactoringAllowed
dcl_immediateConstantBuffer { {1, 0, 0, 0}, {2, 0, 0, 0} }
dcl_constantbuffer cb0[2], dynamicIndexed
dcl_uav_raw u0
dcl_indexableTemp x0[5], 1
dcl_tgsm_structured g0, 8, 16
dcl_tgsm_raw g1, 40
dcl_thread_group 1, 1, 1
// CHECK: @icb_x = {{.*}} [3 x i32] [i32 1, i32 2, i32 0]
// CHECK: [[N:%.+]] = call i32 @llvm.shader.buffer.load
ld_raw r0.x, l(0), u0.x

// CHECK: [[COUNT:%.+]] = and i32 [[N]], 31
// CHECK: shl i32 3, [[COUNT]]
ishl r1.x, l(3), r0.x

// CHECK: [[IN:%.+]] = icmp ult i32 [[N]], 5
// CHECK: br i1 [[IN]]
// CHECK: getelementptr [5 x i32], ptr @x0_x, i32 0, i32 [[N]]
mov x0[r0.x + 0].x, r1.x

// CHECK: [[I:%.+]] = call i32 @llvm.umin.i32(i32 [[N]], i32 2)
// CHECK: getelementptr [3 x i32], ptr @icb_x, i32 0, i32 [[I]]
mov r1.y, icb[r0.x + 0].x

// CHECK: [[I:%.+]] = mul i32 [[N]], 2
// CHECK: call i32 @llvm.umin.i32(i32 [[I]], i32 30)
ld_structured r1.z, r0.x, l(4), g0.x

// CHECK: [[WORD:%.+]] = lshr i32 [[N]], 2
// CHECK: icmp ult i32 [[WORD]], 10
imm_atomic_iadd r1.w, g1, r0.x, l(1)

// A buffer that is indexed has the greatest size, whatever it declares.
// CHECK: !"class", !"b", !"size", i32 65536
mov r1.x, cb0[r0.x + 0].x
store_raw u0.xyzw, l(0), r1.xyzw
ret
