; A ray generation shader with the steps of NVAPI's functions on hit objects.
target triple = "dxil-ms-dx"

%Handle = type { ptr }
%struct.NvShaderExtnStruct = type { [64 x i32] }
@nvapi = external constant %struct.NvShaderExtnStruct

define internal i32 @count() {
  %uav = call %Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 1, i1 false)
  %count = call i32 @dx.op.bufferUpdateCounter(i32 70, %Handle %uav, i8 1)
  ret i32 %count
}

; Starts an intrinsic, and returns its first result.
define internal i32 @start(i32 %opcode, i32 %x, i32 %y, i32 %z, i32 %w) {
  %uav = call %Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 1, i1 false)
  %index = call i32 @count()
  call void @dx.op.bufferStore.i32(i32 69, %Handle %uav, i32 %index, i32 0, i32 %opcode, i32 undef, i32 undef, i32 undef, i8 1)
  call void @dx.op.bufferStore.i32(i32 69, %Handle %uav, i32 %index, i32 76, i32 %x, i32 %y, i32 %z, i32 %w, i8 15)
  %result = call i32 @count()
  ret i32 %result
}

define void @main() {
  %payload = alloca [2 x float]
  %scene = call %Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
  ; NvTraceRayHitObject with the miss shader 3
  %hit = call i32 @start(i32 67, i32 3, i32 0, i32 0, i32 0)
  %trace = call i32 @count()
  call void @dx.op.traceRay(i32 157, %Handle %scene, i32 0, i32 255, i32 0, i32 1, i32 %trace, float 0.0, float 0.0, float 0.0, float 0.0, float 0.0, float 0.0, float 1.0, float 9.0, ptr %payload)
  ; GetInstanceID, NvReorderThread and GetAttributes
  %id = call i32 @start(i32 74, i32 %hit, i32 0, i32 0, i32 0)
  call i32 @start(i32 71, i32 1, i32 %hit, i32 %id, i32 4)
  %call = call i32 @start(i32 80, i32 %hit, i32 0, i32 0, i32 0)
  call void @dx.op.callShader(i32 159, i32 %call, ptr %payload)
  ; NvInvokeHitObject
  %invoke = call i32 @start(i32 72, i32 %hit, i32 0, i32 0, i32 0)
  call void @dx.op.traceRay(i32 157, %Handle %scene, i32 0, i32 0, i32 0, i32 0, i32 %invoke, float 0.0, float 0.0, float 0.0, float 0.0, float 0.0, float 0.0, float 1.0, float 9.0, ptr %payload)
  ret void
}

declare %Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare i32 @dx.op.bufferUpdateCounter(i32, %Handle, i8)
declare void @dx.op.bufferStore.i32(i32, %Handle, i32, i32, i32, i32, i32, i32, i8)
declare void @dx.op.traceRay(i32, %Handle, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, ptr)
declare void @dx.op.callShader(i32, i32, ptr)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!dx.resources = !{!2}
!0 = !{!"lib", i32 6, i32 6}
!1 = !{ptr @main, !"main", null, null, !{i32 8, i32 7}}
!2 = !{!{!3}, !{!4}, null, null}
!3 = !{i32 0, null, !"", i32 0, i32 0, i32 1, i32 16, i32 0, null}
!4 = !{i32 0, ptr @nvapi, !"", i32 0, i32 1, i32 1, i32 12, i1 false, i1 true, i1 false, !{i32 1, i32 256}}
