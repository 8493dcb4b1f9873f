; Every field of the interface survives text and bitcode. This file is also
; what version 1 stores: it must open, whole, in every later release.
; RUN: shader-opt -O0 %s -o %t.bc
; RUN: shader-opt -O0 %t.bc | FileCheck %s

; CHECK:     !shader.interface = !{[[HEADER:![0-9]+]]}
; CHECK:     [[HEADER]] = !{!"version", i32 1, !"stage", !"geometry", !"wave_size", i32 32, !"maximal_reconvergence", i1 true, !"denormals", !"flush", !"input_primitive", !"lines_adjacency", !"output_primitive", !"points", !"output_vertices", i32 7, !"invocations", i32 2}
; CHECK-DAG: !{!"name", !"expand", !"stage", !"geometry"}
; CHECK-DAG: !{!"name", !"uv", !"semantic", !"TEXCOORD", !"semantic_index", i32 3, !"type", !"i32", !"components", i32 2, !"rows", i32 2, !"location", i32 4, !"component", i32 2, !"interpolation", !"flat", !"sampling", !"centroid"}
; CHECK-DAG: !{!"builtin", !"clip_distance", !"rows", i32 3, !"stream", i32 1, !"invariant", i1 true, !"xfb_buffer", i32 1, !"xfb_offset", i32 4, !"xfb_stride", i32 16}
; CHECK-DAG: !{!"name", !"items", !"descriptor", !"storage_buffer", !"class", !"u", !"register", i32 2, !"space", i32 5, !"is_array", i1 true, !"count", i32 0, !"set", i32 1, !"binding", i32 9, !"keep", i1 true, !"writable", i1 true, !"coherent", i1 true, !"size", i32 64, !"stride", i32 16, !"layout", i32 2, !"exact_layout", i1 true, !"counter", i32 1}
; CHECK-DAG: !{!"descriptor", !"storage_buffer", !"writable", i1 true, !"is_counter", i1 true}
; CHECK-DAG: !{!"descriptor", !"storage_image", !"slot", !"0.4", !"alias_of", i32 0, !"layered", i1 true, !"multisampled", i1 true, !"texel_type", !"u32", !"format", !"rg16ui"}
; CHECK-DAG: !{!"scalar", !"f16", !"components", i32 2, !"columns", i32 3, !"row_major", i1 true, !"stride", i32 8}
; CHECK-DAG: !{!"kind", !"array", !"stride", i32 16, !"element", i32 0, !"length", i32 4}
; CHECK-DAG: !{!"kind", !"struct", !"name", !"Block", !"members", !{{[0-9]+}}}
; CHECK-DAG: !{!"name", !"m", !"offset", i32 16, !"type", i32 1}
; CHECK-DAG: !{!"name", !"N", !"id", i32 12, !"default", i64 8}
; CHECK-DAG: !{!"variable", !"cache", !"constants", !{{[0-9]+}}, !"scale", i32 2, !"extra", i32 1}
; CHECK-DAG: !{!"sample-count"}

@cache = global [17 x float] zeroinitializer

define void @expand() {
  ret void
}

!shader.interface = !{!0}
!shader.entry_points = !{!1}
!shader.inputs = !{!2}
!shader.outputs = !{!3}
!shader.resources = !{!4, !5, !6}
!shader.types = !{!7, !8, !9}
!shader.spec_constants = !{!10}
!shader.specialized_arrays = !{!11}
!shader.states = !{!12}
!0 = !{!"version", i32 1, !"stage", !"geometry", !"wave_size", i32 32, !"maximal_reconvergence", i1 true, !"denormals", !"flush", !"input_primitive", !"lines_adjacency", !"output_primitive", !"points", !"output_vertices", i32 7, !"invocations", i32 2}
!1 = !{!"name", !"expand", !"stage", !"geometry"}
!2 = !{!"name", !"uv", !"semantic", !"TEXCOORD", !"semantic_index", i32 3, !"type", !"i32", !"components", i32 2, !"rows", i32 2, !"location", i32 4, !"component", i32 2, !"interpolation", !"flat", !"sampling", !"centroid"}
!3 = !{!"rows", i32 3, !"builtin", !"clip_distance", !"stream", i32 1, !"invariant", i1 true, !"xfb_buffer", i32 1, !"xfb_offset", i32 4, !"xfb_stride", i32 16}
!4 = !{!"name", !"items", !"descriptor", !"storage_buffer", !"class", !"u", !"register", i32 2, !"space", i32 5, !"is_array", i1 true, !"count", i32 0, !"set", i32 1, !"binding", i32 9, !"keep", i1 true, !"writable", i1 true, !"coherent", i1 true, !"size", i32 64, !"stride", i32 16, !"layout", i32 2, !"exact_layout", i1 true, !"counter", i32 1}
!5 = !{!"descriptor", !"storage_buffer", !"writable", i1 true, !"is_counter", i1 true}
!6 = !{!"descriptor", !"storage_image", !"slot", !"0.4", !"alias_of", i32 0, !"layered", i1 true, !"multisampled", i1 true, !"texel_type", !"u32", !"format", !"rg16ui"}
!7 = !{!"scalar", !"f16", !"components", i32 2, !"columns", i32 3, !"row_major", i1 true, !"stride", i32 8}
!8 = !{!"kind", !"array", !"stride", i32 16, !"element", i32 0, !"length", i32 4}
!9 = !{!"kind", !"struct", !"name", !"Block", !"members", !{!{!"name", !"m", !"offset", i32 16, !"type", i32 1}}}
!10 = !{!"name", !"N", !"id", i32 12, !"default", i64 8}
!11 = !{!"variable", !"cache", !"constants", !{i32 0}, !"scale", i32 2, !"extra", i32 1}
!12 = !{!"sample-count"}
