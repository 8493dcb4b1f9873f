"""check_triangle.py <picture> textured|white: compares each pixel with what the example's data should give."""

import sys
from pathlib import Path

SIZE = 64
TEXELS = 8


def expected(column: int, row: int, textured: bool) -> list[float] | None:
    """Nothing for a pixel so near an edge, of the triangle or a texel, that it could go either way."""
    x, y = (column + 0.5) / SIZE * 2 - 1, 1 - (row + 0.5) / SIZE * 2
    top = (y + 0.75) / 1.5
    right = (1 - top + x / 0.75) / 2
    weights = [top, right, 1 - top - right]
    u, v = (top / 2 + right) * TEXELS, (1 - top) * TEXELS
    if min(abs(each) for each in (*weights, u - round(u), v - round(v))) < 0.004:
        return None
    if min(weights) < 0:
        return [0, 0, 0]
    texel = 128 if (int(u) + int(v)) % 2 else 255
    return [weight * texel for weight in weights] if textured else [255, 255, 255]


def main(picture: str, kind: str) -> None:
    lines = Path(picture).read_text().splitlines()[1:]
    assert len(lines) == SIZE * SIZE
    for index, line in enumerate(lines):
        want = expected(index % SIZE, index // SIZE, kind == "textured")
        if want and any(abs(int(got) - each) > 1.5 for got, each in zip(line.split(), want)):
            sys.exit(f"pixel {index % SIZE}, {index // SIZE} is {line}, not {want}")


main(*sys.argv[1:])
