#version 450
#extension GL_EXT_mesh_shader : require
layout(location = 0) in float number;
layout(location = 1) perprimitiveEXT flat in uint tag;
layout(location = 0) out vec2 colour;
void main() { colour = vec2(number, tag); }
