"""Writes each argument after the first, a file name, as a hexadecimal token, or as text if it starts with `=`."""

import sys
from pathlib import Path


def encode(word: str) -> bytes:
    if not word.startswith("="):
        return int(word, 16).to_bytes(4, "little")
    text = word[1:].encode().decode("unicode_escape").encode("latin-1")
    return text + bytes(4 - len(text) % 4)


Path(sys.argv[1]).write_bytes(b"".join(encode(word) for word in sys.argv[2:]))
