"""Compares our reader with LLVM's on containers: oracle.py FILE...

Both modules go through `opt -S`, so they differ only if they were read differently.
"""

import difflib
import re
import struct
import subprocess
import sys
from pathlib import Path

# Today's LLVM rejects DXIL's layout.
NORMALIZE = ["opt", "-S", "--data-layout=e", "--disable-verify", "--strip-debug"]


def find_bitcode(container: bytes) -> bytes:
    (count,) = struct.unpack_from("<I", container, 28)
    part = next(at for at in struct.unpack_from(f"<{count}I", container, 32) if container[at : at + 4] == b"DXIL")
    offset, size = struct.unpack_from("<II", container, part + 24)
    return container[part + 16 + offset :][:size]


def run(command: list[str], data: bytes) -> bytes:
    result = subprocess.run(command, input=data, capture_output=True, check=False)
    if result.returncode:
        sys.exit(result.stderr.decode())
    return result.stdout


def normalize(module: bytes) -> list[str]:
    lines = run(NORMALIZE, module).decode().splitlines()
    return [re.sub(r" *; preds.*", "", line) for line in lines if not line.startswith((";", "source_filename"))]


def main(*paths: str) -> None:
    for path in paths:
        container = Path(path).read_bytes()
        ours = normalize(run(["shader-opt", "--target=asm", "-"], container))
        if differences := list(difflib.unified_diff(normalize(find_bitcode(container)), ours, "LLVM", path, n=0)):
            sys.exit("\n".join(differences))
    print(f"{len(paths)} files agree")


if __name__ == "__main__":
    main(*sys.argv[1:])
