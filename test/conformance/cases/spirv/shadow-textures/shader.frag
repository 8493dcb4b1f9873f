#version 450
layout(binding = 0) uniform sampler1DShadow line;
layout(binding = 1) uniform sampler1DArrayShadow lines;
layout(binding = 2) uniform sampler2DShadow plane;
layout(binding = 3) uniform sampler2DArrayShadow planes;
layout(binding = 4) uniform samplerCubeShadow cube;
layout(binding = 5) uniform samplerCubeArrayShadow cubes;
layout(location = 0) out vec4 results[4];

void main() {
  float depth = gl_FragCoord.x / 2.0;
  results[0] = vec4(texture(line, vec3(0.25, 0, depth)), textureLodOffset(line, vec3(0.25, 0, depth), 0, 1),
                    texture(lines, vec3(0.25, 1, depth)), textureGrad(lines, vec3(0.75, 1, depth), 0, 0));
  results[1] = vec4(textureOffset(plane, vec3(0.25, 0.25, depth), ivec2(1, 0)),
                    texture(planes, vec4(0.5, 0.5, 1, depth)), texture(cube, vec4(0, 1, 0, depth)),
                    texture(cubes, vec4(0, 1, 0, 1), depth));
  results[2] = textureGather(plane, vec2(0.5), depth);
  results[3] = textureGatherOffset(plane, vec2(0, 0.5), depth, ivec2(1, 0));
}
