"""Writes a container with a zero checksum: container.py OUTPUT ITEM...

An item is NAME=WORDS, a part of hexadecimal words that commas separate; NAME@FILE, that part of another container;
NAME:FILE, the file's bytes; NAME+FILE, bitcode after DXIL's program header; or `pad`, for bytes after
the last part. In the words of a code part, `len` is their number.
"""

import struct
import sys
from pathlib import Path


def read_part(path: str, name: bytes) -> bytes:
    data = Path(path).read_bytes()
    (count,) = struct.unpack_from("<I", data, 28)
    for offset in struct.unpack_from(f"<{count}I", data, 32):
        if data[offset : offset + 4] == name:
            (size,) = struct.unpack_from("<I", data, offset + 4)
            return data[offset + 8 : offset + 8 + size]
    raise SystemExit(f"{path} has no part {name!r}")


def make_part(item: str) -> bytes:
    name, rest = item[:4].encode(), item[5:]
    if item[4] == "@":
        data = read_part(rest, name)
    elif item[4] == ":":
        data = Path(rest).read_bytes()
    elif item[4] == "+":
        code = Path(rest).read_bytes()
        data = struct.pack("<II4sIII", 0x60, 6 + len(code) // 4, b"DXIL", 0x100, 16, len(code)) + code
    else:
        words = rest.split(",")
        data = b"".join(struct.pack("<I", len(words) if word == "len" else int(word, 16)) for word in words)
    return name + struct.pack("<I", len(data)) + data


def main(output: str, *items: str) -> None:
    parts = [make_part(item) for item in items if item != "pad"]
    offset, table = 32 + 4 * len(parts), b""
    for part in parts:
        table += struct.pack("<I", offset)
        offset += len(part)
    header = b"DXBC" + bytes(16) + struct.pack("<III", 1, offset, len(parts))
    Path(output).write_bytes(header + table + b"".join(parts) + b"\xcd" * 7 * items.count("pad"))


if __name__ == "__main__":
    main(*sys.argv[1:])
