"""Compares each case's listing with the one that nvdisasm made of it, and assembles it again."""

import re
import subprocess
import sys
from pathlib import Path

INSTRUCTION = re.compile(r"^\s*/\*([0-9a-f]{4})\*/\s*(.*?)\s*;", re.MULTILINE)


def run(data: bytes, *options: str) -> bytes:
    return subprocess.run(
        ["shader-opt", *options, "-", "-o", "-"], input=data, stdout=subprocess.PIPE, check=True
    ).stdout


def read_instructions(listing: str) -> dict[str, str]:
    # The cases leave out the space that nvdisasm puts in some constants.
    return {address: " ".join(text.replace("] [", "][").split()) for address, text in INSTRUCTION.findall(listing)}


def check(reference: Path, code: Path) -> list[str]:
    is_bare = code.suffix == ".bin" and code.stem == "cs"
    options = ["--from=maxwell", "--target=asm", *(["--stage=compute"] if is_bare else [])]
    listing = run(code.read_bytes(), *options)
    ours, theirs = read_instructions(listing.decode()), read_instructions(reference.read_text())
    again = read_instructions(run(run(listing, "--target=maxwell"), *options).decode())
    # A listing ends with the program, and nvdisasm's may go on through the padding.
    return [
        f"{code} {address}: '{text}' is printed as '{ours.get(address)}', and then as '{again.get(address)}'"
        for address, text in theirs.items()
        if not (ours.get(address) == again.get(address) == text or (address not in ours and text == "NOP"))
    ]


def main() -> None:
    faults, count = [], 0
    for reference in sorted(Path(sys.argv[1]).glob("*/*.sass")):
        for code in filter(Path.exists, map(reference.with_suffix, (".dksh", ".bin", ".cubin"))):
            faults += check(reference, code)
            count += 1
    print(*faults, f"{count} programs, {len(faults)} differences", sep="\n")


if __name__ == "__main__":
    main()
