#!/usr/bin/env python3
"""Compares shader-opt's Maxwell listings with nvdisasm's, and assembles each one again.

Without files, it compares seeded random encodings of every opcode. An encoding counts as illegal if nvdisasm rejects
it or prints a placeholder such as INVALIDBOP3; shader-opt must then refuse it too.
"""

import argparse
import random
import re
import struct
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

NOP = 0x50B0000000070F00
BRANCH = 0xE24000000007000F
SCHEDULE = 0x001FBC00FDE007EF
HINT_POSITIONS = (17, 38, 59)
OPCODE_SHIFT = 51
# Operand bits with which the opcodes that have few legal encodings are legal.
PLAIN_BITS = (0x7FF00, 0x470005)
LINE = re.compile(r"^\s*/\*([0-9a-f]{4,})\*/\s*(.*?)\s*;(?:\s*/\* (0x\w+) \*/)?", re.MULTILINE)
# nvdisasm prints a query of TXQ that has no name as a number.
PLACEHOLDER = re.compile(r"INVALID|\?\?\?|TXQ\S* \w+, \w+, \d+,")

Listing = dict[int, str]


def address_of(index: int) -> int:
    return index // 3 * 32 + index % 3 * 8 + 8


def index_of(address: int) -> int:
    return address // 32 * 3 + address % 32 // 8 - 1


def pack(words: list[int], hints: list[int]) -> bytes:
    code = b""
    for start in range(0, len(words), 3):
        schedule = SCHEDULE | sum(
            hint << at for hint, at in zip(hints[start : start + 3], HINT_POSITIONS, strict=False)
        )
        code += struct.pack("<4Q", schedule, *(words[start : start + 3] + [NOP, NOP])[:3])
    return code


def parse(text: str) -> Listing:
    return {int(address, 16): " ".join(line.split()) for address, line, _ in LINE.findall(text)}


def mnemonic(line: str) -> str:
    return re.split(r"[ .]", re.sub(r"^@\S+ ", "", line))[0]


class Tools:
    def __init__(self, tool: str, nvdisasm: str, folder: Path) -> None:
        self.tool, self.nvdisasm, self.scratch = tool, nvdisasm, folder / "code.bin"

    def ours(self, data: bytes, target: str, *options: str) -> bytes:
        command = [self.tool, f"--target={target}", *options, "-", "-o", "-"]
        return subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True).stdout

    def listing(self, code: bytes) -> bytes:
        return self.ours(code, "asm", "--from=maxwell", "--stage=compute")

    def theirs(self, words: list[int], hints: list[int]) -> Listing:
        """Leaves out the illegal instructions. One of them stops all output, so they are replaced and it runs again."""
        words, hints = list(words), list(hints)
        illegal: set[int] = set()
        while True:
            self.scratch.write_bytes(pack(words, hints))
            command = [self.nvdisasm, "-b", "SM53", "--no-vliw", "--no-dataflow", str(self.scratch)]
            result = subprocess.run(command, capture_output=True, text=True, check=False)
            if result.returncode == 0:
                lines = parse(result.stdout).items()
                return {at: line for at, line in lines if at not in illegal and not PLACEHOLDER.search(line)}
            rejected = {int(address, 16) for address in re.findall(r"address (0x\w+)", result.stderr)}
            if rejected <= illegal:
                sys.exit(result.stderr)
            illegal |= rejected
            for address in rejected:
                words[index_of(address)], hints[index_of(address)] = NOP, 0

    def compare(self, listing: bytes, words: list[int], hints: list[int], compared: Counter[str]) -> list[str]:
        theirs = self.theirs(words, hints)
        again = parse(self.listing(self.ours(b"\n".join(re.findall(rb"^/\*.*", listing, re.M)), "maxwell")).decode())
        faults = []
        for address, line in parse(listing.decode()).items():
            expected = theirs.get(address, "illegal")
            compared[mnemonic(expected)] += 1
            place = f"{words[index_of(address)]:#018x}"
            if expected != ("illegal" if line.startswith(".word") else line):
                faults.append(f"{place}: '{line}', but nvdisasm has '{expected}'")
            elif again.get(address) != line:
                faults.append(f"{place}: '{line}' assembles to '{again.get(address)}'")
        return faults


def random_word(rng: random.Random, top: int) -> int:
    """Sets some runs of bits to all zeros or ones, since RZ, PT and 0 often print in ways of their own."""
    word = rng.getrandbits(OPCODE_SHIFT)
    for _ in range(rng.choice((0, 2, 5, 9))):
        first = rng.choice((0, 8, 20, 28, 39, rng.randrange(OPCODE_SHIFT)))
        mask = (1 << rng.choice((3, 5, 8, 11, 24))) - 1 << first
        word = word | mask if rng.getrandbits(1) else word & ~mask
    return top << OPCODE_SHIFT | word & (1 << OPCODE_SHIFT) - 1


def compare_random(tools: Tools, seed: int, count: int, compared: Counter[str]) -> list[str]:
    rng = random.Random(seed)
    # Samples of each value of the opcode bits say which of them each mnemonic has.
    tops = range(1 << 64 - OPCODE_SHIFT)
    words = [random_word(rng, top) for top in tops] + [top << OPCODE_SHIFT | low for low in PLAIN_BITS for top in tops]
    found: dict[str, list[int]] = {}
    for address, line in tools.theirs(words, [0] * len(words)).items():
        found.setdefault(mnemonic(line), []).append(words[index_of(address) % len(words)] >> OPCODE_SHIFT)
    words += [random_word(rng, rng.choice(choices)) for choices in found.values() for _ in range(count)]
    # A branch over the samples keeps the illegal ones from stopping the listing.
    end = address_of(len(words) + 1)
    words = [BRANCH | end - 16 << 20, *words, BRANCH | 0xFFFFF8 << 20]
    # Only some instructions may have each hint.
    hints = [0, *(rng.choice((0, 1, 2, 4, rng.randrange(16))) for _ in words[2:]), 0]
    accepted = tools.theirs(words, hints)
    hints = [hint if address_of(index) in accepted else 0 for index, hint in enumerate(hints)]
    return tools.compare(tools.listing(pack(words, hints)), words, hints, compared)


def compare_file(tools: Tools, path: Path, compared: Counter[str]) -> list[str]:
    data = path.read_bytes()
    # A header starts with its layout and version, which no scheduling word of these tools does.
    has_header = data[0] in (0x61, 0x62) and data[2] & 0xF0 == 0
    listing = tools.ours(data, "asm", "--from=maxwell") if has_header else tools.listing(data)
    words = [int(word, 16) for _, _, word in LINE.findall(listing.decode())]
    start = data.index(struct.pack(f"<{len(words[:3])}Q", *words[:3])) - 8
    schedules = [struct.unpack_from("<Q", data, start + index // 3 * 32)[0] for index in range(len(words))]
    hints = [schedule >> HINT_POSITIONS[index % 3] & 15 for index, schedule in enumerate(schedules)]
    return [f"{path}: {fault}" for fault in tools.compare(listing, words, hints, compared)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="Maxwell programs, in any input form")
    parser.add_argument("--tool", default="build/bin/shader-opt")
    parser.add_argument("--nvdisasm", default="nvdisasm", help="version 12")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=200, help="random encodings of each mnemonic")
    args = parser.parse_args()
    compared: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        tools = Tools(args.tool, args.nvdisasm, Path(folder))
        faults = [fault for path in args.files for fault in compare_file(tools, path, compared)]
        if not args.files:
            faults = compare_random(tools, args.seed, args.count, compared)
    illegal = compared.pop("illegal", 0)
    print(*faults, sep="\n")
    print(f"{compared.total()} legal encodings of {len(compared)} mnemonics, {illegal} illegal: {len(faults)} differ")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
