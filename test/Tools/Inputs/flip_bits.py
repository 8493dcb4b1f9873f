"""flip_bits.py <file> <folder> <count>: writes copies of the file that each have one bit flipped, evenly spread."""

import sys
from pathlib import Path

original = Path(sys.argv[1]).read_bytes()
folder = Path(sys.argv[2])
count = int(sys.argv[3])
folder.mkdir()
for index in range(count):
    bit = index * len(original) * 8 // count
    damaged = bytearray(original)
    damaged[bit // 8] ^= 1 << bit % 8
    (folder / str(bit)).write_bytes(damaged)
