#version 450
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Words { uint words[]; };
layout(binding = 0) buffer Data { uint16_t narrow; Words wide; };
void main() { wide.words[gl_LocalInvocationIndex] = uint(narrow); }
