#!/usr/bin/env python3
"""As generate.py, for the cases that aim at what goes wrong on the way through GLSL."""

from generate import FRONT_TRIANGLE, Json, blank, texture, write_cases

TRIANGLE = {"LOCATION0": {"format": "rg32f", "f32": FRONT_TRIANGLE}}


def colliding_sets() -> Json:
    """Two sets with the same bindings, in each of OpenGL's four name spaces."""
    resources: Json = {}
    for number in range(2):
        resources[f"{number}.0"] = {"f32": [10 * number + 1]}
        resources[f"{number}.1"] = texture("2d", "r32f", [1, 1], f32=[10 * number + 2])
        resources[f"{number}.2"] = texture("2d", "r32f", [1, 1], f32=[10 * number + 3])
        resources[f"{number}.3"] = blank(3)
    expect = {"0.3": {"f32": [1, 2, 3]}, "1.3": {"f32": [11, 12, 13]}}
    return {"resources": resources, "dispatch": [1], "expect": expect}


def special_constants() -> Json:
    """Denormal, negative zero, infinite and NaN constants keep their bits."""
    vector = ["0x00000001", "0x80000000", "0xff800000", "0x7fc12345"]
    wide = ["0x0000000000000001", "0x8000000000000000", "0x7ff0000000000000", "0xfff8000000000005"]
    runs = []
    for which, chosen in enumerate(["0x807fffff", "0x80000000"]):
        parts = [{"f32": vector}, {"f64": wide}, {"f32": [chosen, "inf", "nan", "0x15ae43fd"]}]
        runs.append({"resources": {"0.0": {"words": [1.0, which]}}, "expect": {"0.1": {"parts": parts}}})
    return {"requires": ["float64"], "resources": {"0.1": blank(16)}, "dispatch": [1], "runs": runs}


def loop_values() -> Json:
    """Values that are made in a loop and used after it, and variables that exchange their values."""
    expected = [
        [trips - 1, trips, *((trips + place) % 3 + 1 for place in range(3)), 30 * trips, 4 + trips]
        for trips in range(1, 5)
    ]
    return {"resources": {"0.0": blank(28)}, "dispatch": [1], "expect": {"0.0": {"i32": expected}}}


def shadow_textures() -> Json:
    """A comparison with each shape of texture. The two pixels compare 0.25 and 0.75."""
    low, mid, high = 0.125, 0.5, 0.875

    def shadow(kind: str, size: list[int], depths: list[float], layers: int = 1) -> Json:
        return texture(kind, "d32f", size, layers=layers, f32=depths, sampler={"compare": "less"})

    def passes(*depths: float) -> Json:
        return {"f32": [[int(reference < depth) for depth in depths] for reference in (0.25, 0.75)]}

    gathered = passes(high, low, mid, low)
    return {
        "resources": {
            "0.0": shadow("1d", [2], [mid, high]),
            "0.1": shadow("1d_array", [2], [low, low, high, mid], layers=2),
            "0.2": shadow("2d", [2, 2], [low, mid, high, low]),
            "0.3": shadow("2d_array", [1, 1], [low, mid], layers=2),
            "0.4": shadow("cube", [1, 1], [low, low, mid, low, low, low], layers=6),
            "0.5": shadow("cube_array", [1, 1], [low] * 8 + [mid] + [low] * 3, layers=12),
        },
        "draw": {"attributes": TRIANGLE, "size": [2, 1], "targets": [{}] * 4},
        "expect": {
            "target0": passes(mid, high, high, mid),
            "target1": passes(mid, mid, mid, mid),
            "target2": gathered,
            "target3": gathered,
        },
    }


if __name__ == "__main__":
    write_cases([colliding_sets, special_constants, loop_values, shadow_textures])
