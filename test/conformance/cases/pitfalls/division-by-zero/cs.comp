#version 450
layout(binding = 0) buffer Data { uint x, zero; int least; uint results[]; };
void main() {
    uint d = zero;
    uint quotient = x / d;
    results[0] = d != 0u ? quotient : 7u;
    uint rest = x % d;
    results[1] = d != 0u ? rest : 8u;
    int e = int(d);
    int signedQuotient = least / e, modulus = least % e;
    results[2] = e != 0 ? signedQuotient + modulus : 9;
    // This divisor is a constant once the variable is gone.
    uint none = 0u;
    uint lost = x / none;
    results[3] = 10u;
    if (x == 0u)
        results[3] = lost;
}
