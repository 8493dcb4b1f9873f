#!/usr/bin/env python3
"""As generate.py, for the cases of built-in functions and of the forms that variables take."""

import math
import struct

from generate import FRONT_TRIANGLE, Json, blank, write_cases

Vector = list[float]


def dot(a: Vector, b: Vector) -> float:
    return sum(x * y for x, y in zip(a, b))


def combined(a: Vector, p: float, b: Vector, q: float) -> Vector:
    return [x * p + y * q for x, y in zip(a, b)]


def refracted(ray: Vector, normal: Vector, eta: float) -> Vector:
    k = 1 - eta**2 * (1 - dot(normal, ray) ** 2)
    return [0, 0, 0] if k < 0 else combined(ray, eta, normal, -(eta * dot(normal, ray) + math.sqrt(k)))


def float_functions() -> Json:
    """GLSL's functions of floats."""
    x, y, a, n = 0.375, -2.25, [1.0, -3.0, 2.0], [0.0, 0.6, 0.8]
    unit = [each / math.hypot(*a) for each in a]
    significands, exponents = zip(*map(math.frexp, (x, y, 0)))
    expected = [
        [f(x) for f in (math.sin, math.cos, math.tan, math.asin, math.acos, math.atan, math.sinh, math.cosh)],
        [math.tanh(x), math.asinh(y), math.acosh(-y), math.atanh(x), math.exp(x), 2**x, x**y],
        [math.log(x), math.log2(x), x**-0.5, math.radians(y), math.degrees(x), math.atan2(x, y)],
        [-3, -2, -2, -2, -2, 0.75, y % 2, -1, 2.25, 2 * y - x, 0, x * x * (3 - 2 * x)],
        [1, y, 1.5, [p * q + p for p, q in zip(a, n)], math.hypot(*a), math.dist(a, n), dot(a, n), unit],
        [a[i - 2] * n[i - 1] - a[i - 1] * n[i - 2] for i in range(3)],
        [combined(a, 1, n, -2 * dot(a, n)), a, refracted(unit, n, x), refracted(unit, n, 4)],
        [*math.modf(y), *significands, *exponents, *map(math.ldexp, a, exponents)],
    ]
    return {
        "resources": {"0.0": {"f32": [a, x, n, y]}, "0.1": blank(71)},
        "dispatch": [1],
        "expect": {"0.1": {"f32": expected, "abs": 1e-3}},
    }


def signed(value: int, bits: int = 32) -> int:
    return value - (1 << bits) if bits and value >> (bits - 1) else value


def packed(values: Vector, lowest: int) -> int:
    bits = 32 // len(values)
    one = (1 << (bits + lowest)) - 1
    return sum(round(min(max(v, lowest), 1) * one) % (1 << bits) << bits * i for i, v in enumerate(values))


def bit_functions() -> Json:
    """GLSL's functions of integers, at the ends of their domains, and remainders of every sign."""
    floats, runs = [0.2, -0.25, 3.0, 0.75], []
    inputs = [(0xF00D1234, 0x12345678, 12, 8), (0, 0xFFFFFFFB, 0, 32), (0xFFFFFFFF, 5, 32, 0), (44, 0xFFFFFFFB, 0, 6)]
    for x, y, offset, bits in inputs:
        mask, sx = (1 << bits) - 1, signed(x)
        expected = [
            *(x >> offset & mask, signed(x >> offset & mask, bits), x & ~(mask << offset) | (y & mask) << offset),
            *(int(f"{x:032b}"[::-1], 2), x.bit_count()),
            *(value.bit_length() - 1 for value in (x & -x, x, ~sx if sx < 0 else sx)),
            *(x + y, (x + y) >> 32, x - y, int(x < y), x * y >> 32, x * y, sx * signed(y) >> 32),
            *(sx % signed(y), sx % 8, sx % 7, (sx > 0) - (sx < 0), min(max(sx, -3), 9), min(max(x, 3), 9)),
            *(packed(floats, 0), packed(floats, -1), packed(floats[:2], 0), packed(floats[1:3], -1)),
            *(int.from_bytes(struct.pack("<2e", *floats[1:3]), "little"), y, y, 5),
        ]
        resources = {"0.0": {"words": [floats, x, y, offset, bits]}}
        runs.append({"resources": resources, "expect": {"0.1": {"u32": [each % (1 << 32) for each in expected]}}})
    return {"resources": {"0.1": blank(29)}, "dispatch": [1], "runs": runs}


def variable_forms() -> Json:
    """A constant table of structs, an initialised array passed down two calls, a matrix, and a shared vector."""

    def result(i: int) -> list[int]:
        tags, pairs = [1, 8], [[[2, 3], [4, 5], [6, 7]], [[9, 10], [11, 12], [13, 14]]]
        m = [[1, 2, 3], [4, 5, 6], [7, 8, 9]]
        m[i % 3][i % 2] = 50
        return [
            pairs[i % 2][i % 3][i // 2] + tags[i // 2],
            1400 + 2 * (i % 3 + 1),
            m[0][0] + m[1][1] + m[2][0] + m[(i + 1) % 3][2],
            tags[i % 2] + i + sum(-1 if k == i % 3 else pair[1] for k, pair in enumerate(pairs[i % 2])),
            14,
            (3 - i) ** 2,
        ]

    return {"resources": {"0.0": blank(24)}, "dispatch": [1], "expect": {"0.0": {"i32": [result(i) for i in range(4)]}}}


def specialized_sizes() -> Json:
    """A workgroup and three kinds of array whose sizes are specialization constants, at their defaults."""
    return {
        "inapplicable": {"opencl": "no specialized sizes"},
        "resources": {"0.0": blank(4)},
        "dispatch": [1],
        "expect": {"0.0": {"f32": [-((3 - i) % 3 * 1.5 + 2) for i in range(4)]}},
    }


def draw_aggregates() -> Json:
    """Varyings that are an array of structs, a block with a matrix, and a part of a location."""
    return {
        "draw": {"attributes": {"LOCATION0": {"format": "rg32f", "f32": FRONT_TRIANGLE}}, "size": [2, 1]},
        "expect": {"target0": {"f32": [[1, 8, 12, 15], [6, 10, 14, 16]], "abs": 1e-4}},
    }


def subgroup_rotate() -> Json:
    """Each lane reads the one that is some places on, in the subgroup and in a cluster."""
    return {
        "requires": ["wave"],
        "resources": {"0.0": blank(128)},
        "dispatch": [1],
        "expect": {"0.0": {"u32": [3, 1], "repeat": 64}},
    }


def wide_uniforms() -> Json:
    """A uniform block with doubles, whose vectors span two rows."""
    rows = [0.5 + i for i in range(8)]
    return {
        "requires": ["float64"],
        "resources": {"0.0": {"parts": [{"f32": [2, 0]}, {"f64": [0.25, 0, 0, *rows]}]}, "0.1": blank(16)},
        "dispatch": [1],
        "expect": {"0.1": {"f64": [each * 2 + 0.25 for each in rows]}},
    }


if __name__ == "__main__":
    write_cases(
        [
            float_functions,
            bit_functions,
            variable_forms,
            specialized_sizes,
            draw_aggregates,
            subgroup_rotate,
            wide_uniforms,
        ]
    )
