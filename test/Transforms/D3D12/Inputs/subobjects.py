"""Writes the content of an RDAT part: subobjects.py OUTPUT SUBOBJECT...

A subobject is `global NAME FILE`, `local NAME FILE`, `group NAME CLOSEST_HIT` or `association NAME EXPORT...`.
"""

import struct
import sys
from pathlib import Path

KINDS = {"global": 1, "local": 2, "association": 8, "group": 11}
STRINGS, INDICES, RAW_BYTES, SUBOBJECTS = 1, 2, 5, 6
ROW_WORDS = 6
VERSION = 0x10


def pack(*words: int) -> bytes:
    return struct.pack(f"<{len(words)}I", *words)


def make_runtime_data(subobjects: list[list[str]]) -> bytes:
    sections = {STRINGS: b"\0", INDICES: b"", RAW_BYTES: b"", SUBOBJECTS: pack(len(subobjects), 4 * ROW_WORDS)}

    def add(section: int, data: bytes) -> int:
        sections[section] += data
        return len(sections[section]) - len(data)

    for kind, *words in subobjects:
        name, *names = (add(STRINGS, word.encode() + b"\0") for word in words)
        if kind == "association":
            fields = [name, add(INDICES, pack(len(names), *names)) // 4, 0, 0]
        elif kind == "group":
            fields = [0, 0, names[0], 0]
        else:
            signature = Path(words[1]).read_bytes()
            fields = [add(RAW_BYTES, signature), len(signature), 0, 0]
        add(SUBOBJECTS, pack(KINDS[kind], name, *fields))
    padded = {kind: data + bytes(-len(data) % 4) for kind, data in sections.items()}
    parts = [pack(kind, len(data)) + data for kind, data in padded.items()]
    offsets = [8 + 4 * len(parts) + sum(map(len, parts[:n])) for n in range(len(parts))]
    return pack(VERSION, len(parts), *offsets) + b"".join(parts)


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(make_runtime_data([each.split() for each in sys.argv[2:]]))
