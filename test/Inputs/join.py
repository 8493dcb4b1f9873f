"""Joins items into a file: join.py OUTPUT ITEM...

An item is a file's path; `x:HEX` or `x:HEX*COUNT` for those bytes; or `bytes:NAME:FILE` or `words:NAME:FILE`
for a C array.
"""

import struct
import sys
from pathlib import Path


def make(item: str) -> bytes:
    kind, _, rest = item.partition(":")
    if kind == "x":
        digits, _, count = rest.partition("*")
        return bytes.fromhex(digits) * int(count or 1)
    if kind not in ("bytes", "words"):
        return Path(item).read_bytes()
    name, _, path = rest.partition(":")
    data = Path(path).read_bytes()
    numbers = (
        [str(byte) for byte in data]
        if kind == "bytes"
        else [f"{word:#x}u" for (word,) in struct.iter_unpack("<I", data)]
    )
    return f"const T {name}[SIZE] =\r\n{{ // {{ 1,\r\n  {', '.join(numbers)}, /* }} */\r\n}};\r\n".encode()


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(b"".join(map(make, sys.argv[2:])))
