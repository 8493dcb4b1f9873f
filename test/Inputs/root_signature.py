"""Serializes a root signature for tests: root_signature.py <output> <line>...

    version 1.0 | 1.1 | 1.2
    local
    constants <register> <words> [<stage>]
    descriptor <register> [<stage>]
    table <register>[+<count>|+all][@<offset>]... [<stage>]
    sampler <register> [<stage>]

A register is like `t3`, or `t3:2` in space 2.
"""

import re
import struct
import sys
from pathlib import Path

STAGES = ["all", "vertex", "hull", "domain", "geometry", "pixel", "amplification", "mesh"]
VERSIONS = {"1.0": 1, "1.1": 2, "1.2": 3}
LOCAL_FLAG = 0x80
OPEN = 0xFFFFFFFF
HEADER_WORDS = 6
SAMPLER_STATE_WORDS = 10


class Range:
    def __init__(self, text: str) -> None:
        match = re.fullmatch(r"([tubs])(\d+)(?::(\d+))?(?:\+(\w+))?(?:@(\d+))?", text)
        if not match:
            sys.exit(f"'{text}' is no register")
        self.letter = match[1]
        self.place = [int(match[2]), int(match[3] or 0)]
        self.count = OPEN if match[4] == "all" else int(match[4] or 1)
        self.offset = int(match[5] or OPEN)


def serialize(lines: list[list[str]]) -> list[int]:
    version = next((VERSIONS[line[1]] for line in lines if line[0] == "version"), VERSIONS["1.1"])
    flags = [0] if version >= VERSIONS["1.1"] else []
    count = sum(line[0] in ("constants", "descriptor", "table") for line in lines)
    parameters: list[int] = []
    payloads: list[int] = []
    samplers: list[list[int]] = []

    def end() -> int:
        return 4 * (HEADER_WORDS + 3 * count + len(payloads))

    for kind, *words in lines:
        stage = STAGES.index(words.pop()) if words and words[-1] in STAGES else 0
        if kind == "constants":
            parameters += [1, stage, end()]
            payloads += [*Range(words[0]).place, int(words[1])]
        elif kind == "descriptor":
            parameters += [2 + "btu".index(Range(words[0]).letter), stage, end()]
            payloads += Range(words[0]).place + flags
        elif kind == "table":
            parameters += [0, stage, end()]
            payloads += [len(words), end() + 8]
            for each in map(Range, words):
                payloads += ["tubs".index(each.letter), each.count, *each.place, *flags, each.offset]
        elif kind == "sampler":
            sampler_flags = [0] if version >= VERSIONS["1.2"] else []
            samplers.append([0] * SAMPLER_STATE_WORDS + Range(words[0]).place + [stage] + sampler_flags)
    header = [version, count, 4 * HEADER_WORDS, len(samplers), end(), LOCAL_FLAG * (["local"] in lines)]
    return header + parameters + payloads + [word for sampler in samplers for word in sampler]


if __name__ == "__main__":
    result = serialize([line.split() for line in sys.argv[2:]])
    Path(sys.argv[1]).write_bytes(struct.pack(f"<{len(result)}I", *result))
