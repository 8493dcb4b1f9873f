// REQUIRES: frontend-spirv, target-spirv
// The output is a drop-in replacement: numbers, offsets and names stay.
// RUN: %compile-glsl %s -e shade --source-entrypoint main -o %t.spv
// RUN: shader-opt -O2 %t.spv -o %t.out.spv --reflect=%t.json
// RUN: %validate-spirv %t.out.spv
// RUN: spirv-dis %t.out.spv | FileCheck %s
// RUN: FileCheck %s --check-prefix=JSON < %t.json
#version 450

// CHECK: OpEntryPoint Fragment %{{.*}} "shade"
// CHECK-DAG: OpDecorate %uv Location 3
// CHECK-DAG: OpDecorate %uv Component 2
// CHECK-DAG: OpDecorate %uv Centroid
layout(location = 3, component = 2) centroid in vec2 uv;
// CHECK-DAG: OpDecorate %second Index 1
layout(location = 0, index = 0) out vec4 first;
layout(location = 0, index = 1) out vec4 second;

// CHECK-DAG: OpDecorate %gain SpecId 7
// CHECK-DAG: %gain = OpSpecConstant %float 0.5
layout(constant_id = 7) const float gain = 0.5;

// CHECK-DAG: OpMemberName %Scene 1 "tint"
// CHECK-DAG: OpMemberDecorate %Scene 1 Offset 48
// CHECK-DAG: OpDecorate %scene DescriptorSet 2
// CHECK-DAG: OpDecorate %scene Binding 5
// JSON-DAG: "slot": "2.5"
layout(set = 2, binding = 5) uniform Scene {
  int which;
  layout(offset = 48) vec4 tint;
} scene;

// CHECK-DAG: OpMemberDecorate %Push 0 Offset 16
// JSON-DAG: "push_constants"
layout(push_constant) uniform Push { layout(offset = 16) vec4 bias; };

// CHECK-DAG: OpDecorate %behind InputAttachmentIndex 4
layout(set = 1, binding = 0, input_attachment_index = 4) uniform subpassInput behind;
// JSON-DAG: "count": 6
layout(set = 1, binding = 1) uniform sampler2D layers[6];

void main() {
  first = texture(layers[scene.which], uv) * scene.tint * gain;
  second = subpassLoad(behind) + bias;
}
