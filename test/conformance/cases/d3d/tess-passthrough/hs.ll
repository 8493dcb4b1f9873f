; The entry point has no function, as in a shader that was converted from DXBC.
target triple = "dxil-ms-dx"

define void @patch() {
  call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 0, i8 0, float 2.0)
  call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 1, i8 0, float 2.0)
  call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 2, i8 0, float 2.0)
  call void @dx.op.storePatchConstant.f32(i32 106, i32 1, i32 0, i8 0, float 3.0)
  ret void
}

declare void @dx.op.storePatchConstant.f32(i32, i32, i32, i8, float)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!0 = !{!"hs", i32 6, i32 0}
!1 = !{null, !"main", !{!2, !2, !{!5, !6}}, null, !{i32 3, !{ptr @patch, i32 3, i32 3, i32 2, i32 1, i32 3, float 64.0}}}
!2 = !{!3, !4}
!3 = !{i32 0, !"POSITION", i8 9, i8 0, !{i32 0}, i8 2, i32 1, i8 4, i32 0, i8 0, null}
!4 = !{i32 1, !"VALUE", i8 9, i8 0, !{i32 0}, i8 2, i32 1, i8 4, i32 1, i8 0, null}
!5 = !{i32 0, !"SV_TessFactor", i8 9, i8 25, !{i32 0, i32 1, i32 2}, i8 0, i32 3, i8 1, i32 0, i8 3, null}
!6 = !{i32 1, !"SV_InsideTessFactor", i8 9, i8 26, !{i32 0}, i8 0, i32 1, i8 1, i32 3, i8 0, null}
