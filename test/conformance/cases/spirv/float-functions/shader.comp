#version 450
layout(local_size_x = 1) in;
layout(std430, binding = 0) readonly buffer In { vec4 u, v; };
layout(std430, binding = 1) writeonly buffer Out { float results[]; };

uint count = 0;
void put(float x) { results[count++] = x; }
void put(vec3 x) { put(x.x); put(x.y); put(x.z); }

void main() {
  float x = u.w, y = v.w;
  vec3 a = u.xyz, n = v.xyz;
  put(vec3(sin(x), cos(x), tan(x)));
  put(vec3(asin(x), acos(x), atan(x)));
  put(vec3(sinh(x), cosh(x), tanh(x)));
  put(vec3(asinh(y), acosh(-y), atanh(x)));
  put(vec3(exp(x), exp2(x), pow(x, y)));
  put(vec3(log(x), log2(x), inversesqrt(x)));
  put(vec3(radians(y), degrees(x), atan(x, y)));
  put(vec3(floor(y), ceil(y), trunc(y)));
  put(vec3(round(y), roundEven(y - 0.25), fract(y)));
  put(vec3(mod(y, 2.0), sign(y), abs(y)));
  put(vec3(mix(x, y, 2.0), step(x, y), smoothstep(0.0, 1.0, x)));
  put(clamp(a, y, 1.5));
  put(fma(a, n, a));
  put(vec3(length(a), distance(a, n), dot(a, n)));
  put(normalize(a));
  put(cross(a, n));
  put(reflect(a, n));
  put(faceforward(a, a, n));
  put(refract(normalize(a), n, x));
  put(refract(normalize(a), n, 4.0));
  float whole;
  put(modf(y, whole));
  put(whole);
  ivec3 exponents;
  put(frexp(vec3(x, y, x - x), exponents));
  put(vec3(exponents));
  put(ldexp(a, exponents));
}
