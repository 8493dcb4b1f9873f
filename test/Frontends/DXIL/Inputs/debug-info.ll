target triple = "dxil-pc-shadermodel6.0-compute"

@out = internal global i32 0

define void @main() !dbg !4 {
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0), !dbg !6
    #dbg_value(i32 %id, !5, !DIExpression(), !6)
  %sum = add i32 %id, 7, !dbg !6
  store i32 %sum, ptr @out, !dbg !8
  ret void
}

declare i32 @dx.op.threadId.i32(i32, i32)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!dx.source.contents = !{!11, !12}
!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!7}
!0 = !{!"cs", i32 6, i32 0}
!1 = !{ptr @main, !"main", null, null, !{i32 4, !{i32 1, i32 1, i32 1}}}
!2 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !3, emissionKind: FullDebug)
!3 = !DIFile(filename: "a.hlsl", directory: "")
!4 = distinct !DISubprogram(name: "main", file: !3, unit: !2, spFlags: DISPFlagDefinition)
!5 = !DILocalVariable(name: "id", scope: !4)
!6 = !DILocation(line: 2, scope: !4)
!7 = !{i32 2, !"Debug Info Version", i32 3}
!8 = !DILocation(line: 1, column: 8, scope: !9)
!9 = distinct !DILexicalBlock(scope: !4, file: !10, line: 1)
!10 = !DIFile(filename: "b.hlsli", directory: "")
!11 = !{!".\5Ca.hlsl", !"// The main file.\0Auint sum = id + 7;\0A"}
!12 = !{!"b.hlsli", !"result = sum;"}
