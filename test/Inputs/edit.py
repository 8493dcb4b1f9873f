"""Changes a file: `edit.py FILE OFFSET HEX` overwrites bytes, and `edit.py FILE START:[END]` keeps only those."""

import sys
from pathlib import Path


def main(path: str, place: str, patch: str = "") -> None:
    data = bytearray(Path(path).read_bytes())
    if patch:
        data[int(place) : int(place) + len(patch) // 2] = bytes.fromhex(patch)
    else:
        start, end = place.split(":")
        data = data[int(start) : int(end or len(data))]
    Path(path).write_bytes(data)


if __name__ == "__main__":
    main(*sys.argv[1:])
