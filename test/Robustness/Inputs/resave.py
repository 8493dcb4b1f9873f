"""Copies a file as another program might have saved it: resave.py HOW INPUT OUTPUT."""

import sys
from collections.abc import Callable
from pathlib import Path

WAYS: dict[str, Callable[[bytes], bytes]] = {
    "zeros": lambda data: data + bytes(256 - len(data) % 256 + 256),
    "junk": lambda data: data + b"\xcd" * 61,
    "line-end": lambda data: data + b"\r\n",
    "notepad": lambda data: data.decode().replace("\n", "\r\n").encode("utf-8-sig"),
    "powershell": lambda data: data.decode().replace("\n", "\r\n").encode("utf-16"),
}

if __name__ == "__main__":
    Path(sys.argv[3]).write_bytes(WAYS[sys.argv[1]](Path(sys.argv[2]).read_bytes()))
