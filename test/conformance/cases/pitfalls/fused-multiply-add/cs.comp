#version 450
// The rounding error of a product, which only a fused multiply-add gives.
layout(binding = 0) buffer Data { float x, error; };
void main() {
    precise float square = x * x;
    precise float rest = fma(x, x, -square);
    error = rest;
}
