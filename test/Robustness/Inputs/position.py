"""Reads `spirv-dis --raw-id` of a shader with no branch, and prints how each component of its position is computed.

Ids, the packing of scalars into vectors and the order of commutative operands do not show: they change no rounding.
"""

import sys
from functools import cache

COMMUTATIVE = {"OpFAdd", "OpFMul", "OpDot"}
ELEMENTWISE = {"OpFAdd", "OpFSub", "OpFMul", "OpFDiv", "OpFNegate", "OpExtInst", "OpVectorTimesScalar"}

LINES = [line.split() for line in sys.stdin if line.strip() and not line.startswith(";")]
DEFINITIONS = {line[0]: line[2:] for line in LINES if line[1:2] == ["="]}


def decorations(name: str) -> list[str]:
    return sorted(" ".join(line[2:]) for line in LINES if line[:2] == ["OpDecorate", name])


def width(name: str) -> int:
    declaration = DEFINITIONS[DEFINITIONS[name][1]]
    return int(declaration[2]) if declaration[0] == "OpTypeVector" else 1


def call(opcode: str, operands: list[str]) -> str:
    if operands[1:2] == ["Fma"]:
        operands = [*operands[:2], *sorted(operands[2:4]), operands[4]]
    return f"{opcode}({', '.join(sorted(operands) if opcode.split()[0] in COMMUTATIVE else operands)})"


@cache
def components(name: str) -> list[str]:
    if name not in DEFINITIONS:
        return [name]
    opcode, *operands = DEFINITIONS[name]
    if opcode in ("OpVariable", "OpExtInstImport"):
        return [" ".join(decorations(name))]
    values = [components(operand) for operand in operands[1:]]
    if opcode == "OpConstant":
        return values[0]
    if opcode in ("OpCompositeConstruct", "OpConstantComposite", "OpBitcast"):
        return [each for value in values for each in value]
    if opcode == "OpCompositeExtract":
        return [values[0][int(operands[2])]]
    if opcode == "OpCompositeInsert":
        return [values[0][0] if index == int(operands[3]) else each for index, each in enumerate(values[1])]
    if opcode == "OpVectorShuffle":
        both = values[0] + values[1]
        return [both[min(int(index), len(both) - 1)] for index in operands[3:]]
    label = " ".join([opcode.replace("VectorTimesScalar", "FMul"), *decorations(name)])
    if opcode in ELEMENTWISE:
        return [call(label, [value[index % len(value)] for value in values]) for index in range(width(name))]
    whole = call(label, [" ".join(value) for value in values])
    return [f"{whole}.{index}" for index in range(width(name))]


def main() -> None:
    (position,) = (name for name in DEFINITIONS if "BuiltIn Position" in decorations(name))
    (stored,) = (line[2] for line in LINES if line[:2] == ["OpStore", position])
    print(*decorations(position), *components(stored), sep="\n")


if __name__ == "__main__":
    main()
