"""Checks the Maxwell front end on random kernels from NVIDIA's assembler, with the CPU as the oracle.

Clang compiles each kernel to PTX and for the CPU, and ptxas 12 turns the PTX into a cubin. Each seed becomes a case of
the conformance runner.
"""

import argparse
import json
import os
import re
import shutil
import struct
import subprocess
import sys
import tempfile
from itertools import islice
from pathlib import Path
from random import Random

from kernels import INPUT_WORDS, KERNEL, OUTPUT_WORDS, PRELUDE, THREADS, Kernel

RUNNER = Path(__file__).resolve().parent.parent / "conformance" / "run"
BATCH = 50
"""This many kernels share one program for the CPU."""

LANGUAGE = ["-std=c++17", "-w", "-ffp-contract=off", "-fno-strict-aliasing", "-fno-math-errno"]
TO_PTX = ["-x", "cuda", "--cuda-device-only", "--cuda-gpu-arch=sm_53", "-nocudainc", "-nocudalib", "-S"]

ORACLE = f"""
extern "C" long read(int, void *, unsigned long);
extern "C" long write(int, const void *, unsigned long);
static void run(bool start(const u32 *, int), void finish(const u32 *, u32 *, int)) {{
  alignas(8) u32 in[{INPUT_WORDS}], out[{OUTPUT_WORDS}] = {{}};
  bool stays[{THREADS}];
  read(0, in, sizeof in);
  for (int g = 0; g < {THREADS}; ++g) stays[g] = start(in, g);
  for (int g = 0; g < {THREADS}; ++g) if (stays[g]) finish(in, out, g);
  write(1, out, sizeof out);
}}
"""


def call(*command: str | Path) -> str:
    """Runs a compiler, and gives its messages."""
    process = subprocess.run(command, capture_output=True, text=True, check=False)
    if process.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))}\n{process.stderr}")
    return process.stdout + process.stderr


def describe(stack: int) -> dict[str, object]:
    """The case of a kernel. Bank 0 has the stack pointer, and the two addresses as its parameters."""
    bank = [
        {"u32": [0], "repeat": 8},
        {"u32": [stack]},
        {"u32": [0], "repeat": 71},
        {"u32": [0xFFFFFF00, 1, 0x10000, 3]},
    ]
    arguments = [f"--workgroup-size={THREADS},1,1", f"--local-memory={stack}"]
    return {
        "about": "A random kernel through Clang and ptxas. The same source gave out.bin on the CPU.",
        "variants": {"maxwell": {"compute": "cs.cubin", "args": arguments}},
        "resources": {
            "c0": {"size": 512, "parts": bank},
            "buf:c0:0x140": {"u32": {"file": "in.bin"}},
            "buf:c0:0x148": {"size": 4 * OUTPUT_WORDS},
        },
        "dispatch": [1, 1, 1],
        "expect": {"buf:c0:0x148": {"u32": {"file": "out.bin"}}},
    }


def compile_for_gpu(seed: int, case: Path, clang: str, ptxas: str) -> str:
    """Writes all of a case but its expectation, and gives the kernel's source."""
    random = Random(seed)
    source = Kernel(random).source()
    case.mkdir(parents=True, exist_ok=True)
    (case / "cs.cu").write_text(PRELUDE + source + KERNEL)
    (case / "in.bin").write_bytes(
        struct.pack(f"<{INPUT_WORDS}I", *(random.getrandbits(32) for _ in range(INPUT_WORDS)))
    )
    ptx = case / "cs.ptx"
    call(clang, *LANGUAGE, *TO_PTX, random.choice(["-O1", "-O2", "-O3"]), case / "cs.cu", "-o", ptx)
    # Few registers make ptxas spill addresses.
    options = [random.choice(["-O1", "-O3", "-O3"]), f"--maxrregcount={random.choice([24, 32, 255])}"]
    report = call(ptxas, "-arch=sm_53", "-v", *options, ptx, "-o", case / "cs.cubin")
    ptx.unlink()
    stack = sum(map(int, re.findall(r"(\d+) bytes stack frame", report)))
    (case / "case.json").write_text(json.dumps(describe(stack)) + "\n")
    return source


def run_on_cpu(sources: dict[Path, str], clang: str) -> None:
    """Writes the expectation of each case."""
    spaces = [f"namespace k{number} {{\n{source}}}\n" for number, source in enumerate(sources.values())]
    runs = [f"run(k{number}::start, k{number}::finish);" for number in range(len(sources))]
    with tempfile.TemporaryDirectory() as folder:
        program, inputs = Path(folder, "oracle.cpp"), Path(folder, "inputs")
        program.write_text(PRELUDE + ORACLE + "".join(spaces) + f"int main() {{ {' '.join(runs)} }}\n")
        inputs.write_bytes(b"".join((case / "in.bin").read_bytes() for case in sources))
        call(clang, *LANGUAGE, program, "-lm", "-o", program.with_suffix(""))
        with inputs.open("rb") as stream:
            results = subprocess.run(program.with_suffix(""), stdin=stream, capture_output=True, check=True).stdout
    size = 4 * OUTPUT_WORDS
    for number, case in enumerate(sources):
        (case / "out.bin").write_bytes(results[number * size : (number + 1) * size])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to the conformance runner.")
    parser.add_argument("--ptxas", default=os.environ.get("PTXAS", "ptxas"), help="version 12 (default: $PTXAS)")
    parser.add_argument("--clang", default="clang-22")
    parser.add_argument("--seeds", type=int, default=100, metavar="N", help="how many to try (default: 100)")
    parser.add_argument("--first-seed", type=int, default=0, metavar="N")
    parser.add_argument("--cases", type=Path, metavar="FOLDER", help="keeps the cases, and reuses those that it has")
    options, rest = parser.parse_known_args()
    if not shutil.which(options.ptxas):
        parser.error("there is no ptxas; conda-forge has it in cuda-nvcc-tools=12.9")

    with tempfile.TemporaryDirectory() as scratch:
        seeds = range(options.first_seed, options.first_seed + options.seeds)
        cases = {seed: (options.cases or Path(scratch)) / f"kernel-{seed}" for seed in seeds}
        missing = (seed for seed in seeds if not (cases[seed] / "out.bin").exists())
        while batch := list(islice(missing, BATCH)):
            sources = {cases[seed]: compile_for_gpu(seed, cases[seed], options.clang, options.ptxas) for seed in batch}
            run_on_cpu(sources, options.clang)
        # With wider vectors, llvmpipe rounds doubles to whole numbers wrongly.
        environment = {"LP_NATIVE_VECTOR_WIDTH": "128", **os.environ}
        return subprocess.run([RUNNER, *rest, *cases.values()], env=environment, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
