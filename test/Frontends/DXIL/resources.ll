; RUN: %complete %s > %t.ll
; RUN: shader-opt -O0 %t.ll | FileCheck %s
; RUN: shader-opt %t.ll -o %t.spv && %validate-spirv %t.spv

; CHECK: [[N:%.+]] = load i32, ptr @in
%n = load i32, ptr @in
%filter = call %Handle @dx.op.createHandle(i32 57, i8 3, i32 0, i32 0, i1 false)

; An index counts from the array's first register, and may differ between lanes.
; CHECK: [[TEXTURE:%.+]] = call {{.*}} @llvm.shader.handle.texture(i32 5, i32 [[N]], i1 true)
%register = add i32 %n, 5
%texture = call %Handle @dx.op.createHandle(i32 57, i8 0, i32 5, i32 %register, i1 true)

; A level that does not exist has the size 0, and is never asked for.
; CHECK: [[LEVELS:%.+]] = call i32 @llvm.shader.texture.levels({{.*}} [[TEXTURE]])
; CHECK: [[EXISTS:%.+]] = icmp ult i32 [[N]], [[LEVELS]]
; CHECK: [[LEVEL:%.+]] = select i1 [[EXISTS]], i32 [[N]], i32 0
; CHECK: [[SIZE:%.+]] = call <2 x i32> @llvm.shader.texture.size{{.*}}, i32 [[LEVEL]])
; CHECK: select i1 [[EXISTS]], <2 x i32> [[SIZE]], <2 x i32> zeroinitializer
%size = call %Row @dx.op.getDimensions(i32 72, %Handle %texture, i32 %n)
%width = extractvalue %Row %size, 0
store i32 %width, ptr @out

; Six bits of a gather's offset count, and only red can be compared.
; CHECK: @llvm.shader.bit.sextract.i32(i32 [[N]], i32 0, i32 6)
; CHECK: [[BOTH:%.+]] = call { <4 x float>, i32 } @llvm.shader.gather{{.*}}, <2 x float> zeroinitializer, i32 0, float 5.0
; CHECK: [[STATUS:%.+]] = extractvalue { <4 x float>, i32 } [[BOTH]], 1
; CHECK: @llvm.shader.is.resident(i32 [[STATUS]])
%texels = call %Texel @dx.op.textureGatherCmp.f32(i32 74, %Handle %texture, %Handle %filter, float 0.0, float 0.0, float undef, float undef, i32 %n, i32 0, i32 1, float 0.5)
%status = extractvalue %Texel %texels, 4
store i32 %status, ptr @out

; A decrement gives the new value.
; CHECK: [[OLD:%.+]] = call i32 @llvm.shader.buffer.atomic{{.*}}, i32 -1, token none)
; CHECK: add i32 [[OLD]], -1
%structured = call %Handle @dx.op.createHandle(i32 57, i8 1, i32 1, i32 1, i1 false)
%count = call i32 @dx.op.bufferUpdateCounter(i32 70, %Handle %structured, i8 -1)

; A mask with a gap gives two stores, and a least precision takes 32 bits.
; The element is clamped so that its address cannot wrap.
; CHECK: [[ELEMENT:%.+]] = call i32 @llvm.umin.i32(i32 [[N]], i32 134217727)
; CHECK: @llvm.shader.buffer.store.i32({{.*}}, i32 [[ELEMENT]], i32 32, i32 8, i32 1)
; CHECK: @llvm.shader.buffer.store.i32({{.*}}, i32 [[ELEMENT]], i32 32, i32 16, i32 3)
call void @dx.op.bufferStore.i16(i32 69, %Handle %structured, i32 %n, i32 8, i16 1, i16 2, i16 3, i16 4, i8 5)

; A row past the declared size makes the buffer longer.
; CHECK: !"constants",{{.*}} !"size", i32 160
%constants = call %Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false)
%row = call %Row @dx.op.cbufferLoadLegacy.i32(i32 59, %Handle %constants, i32 9)
%first = extractvalue %Row %row, 0
store i32 %first, ptr @out
