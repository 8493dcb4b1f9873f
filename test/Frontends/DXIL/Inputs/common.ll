; What complete.py puts before each test.
target triple = "dxil-ms-dx"

%Handle = type { ptr }
%Binding = type { i32, i32, i32, i8 }
%Properties = type { i32, i32 }
%Row = type { i32, i32, i32, i32 }
%Words = type { i32, i32, i32, i32, i32 }
%Texel = type { float, float, float, float, i32 }

; A load of @in gives a value that nothing can fold, and a store to @out keeps one.
@in = internal global [4 x i64] zeroinitializer
@out = internal global [4 x i64] zeroinitializer

; Each resource has its register's number as its ID.
!100 = !{!{!110, !111, !112, !113, !114, !115}, !{!120, !121, !122, !123, !124, !125}, !{!130}, !{!140}}
!110 = !{i32 0, null, !"texture", i32 0, i32 0, i32 1, i32 2, i32 0, !{i32 0, i32 9}}
!111 = !{i32 1, null, !"integers", i32 0, i32 1, i32 1, i32 2, i32 0, !{i32 0, i32 5}}
!112 = !{i32 2, null, !"samples", i32 0, i32 2, i32 1, i32 3, i32 0, !{i32 0, i32 9}}
!113 = !{i32 3, null, !"scene", i32 0, i32 3, i32 1, i32 16, i32 0, null}
!114 = !{i32 4, null, !"bytes", i32 0, i32 4, i32 1, i32 11, i32 0, null}
!115 = !{i32 5, null, !"textures", i32 0, i32 5, i32 8, i32 2, i32 0, !{i32 0, i32 9}}
!120 = !{i32 0, null, !"raw", i32 0, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!121 = !{i32 1, null, !"structured", i32 0, i32 1, i32 1, i32 12, i1 false, i1 true, i1 false, !{i32 1, i32 32}}
!122 = !{i32 2, null, !"image", i32 0, i32 2, i32 1, i32 2, i1 false, i1 false, i1 false, !{i32 0, i32 9}}
!123 = !{i32 3, null, !"counts", i32 0, i32 3, i32 1, i32 2, i1 false, i1 false, i1 false, !{i32 0, i32 5}}
!124 = !{i32 4, null, !"wide", i32 0, i32 4, i32 1, i32 2, i1 false, i1 false, i1 false, !{i32 0, i32 5, i32 3, i32 1}}
!125 = !{i32 5, null, !"layers", i32 0, i32 5, i32 1, i32 3, i1 false, i1 false, i1 false, !{i32 0, i32 9}}
!130 = !{i32 0, null, !"constants", i32 0, i32 0, i32 1, i32 32, null}
!140 = !{i32 0, null, !"filter", i32 0, i32 0, i32 1, i32 0, null}
