"""Checks that no list of passes changes what a shader computes.

Each seed draws a fresh program, a fresh graph, fresh wave programs and a list of passes. They run on the driver at each
-O level and under that list, against the generator's answers. Then the IR is printed after each pass of
the list and read back, which must change neither its text nor the final SPIR-V.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random

CONFORMANCE = Path(__file__).resolve().parent.parent / "conformance"
GENERATED = CONFORMANCE / "cases" / "generated"
FAMILIES = {"structured": (100, 1), "goto": (100, 1), "reconvergence": (42, 1), "loop_exits": (24, 3)}
"""For each family, the number up to which its programs grow, and how many of them a seed draws."""

INCIDENTAL = re.compile(r";.*|^attributes .*|#\d+", re.MULTILINE)
"""LLVM lists a block's predecessors in no fixed order, and its parser resets the attributes of its intrinsics."""

FUNCTION_PASSES = """
    adce aggressive-instcombine bdce break-crit-edges constraint-elimination correlated-propagation dfa-jump-threading
    div-rem-pairs dse early-cse<memssa> fix-irreducible flatten-cfg gvn gvn-hoist gvn-sink
    instcombine<no-verify-fixpoint> instsimplify irce jump-threading lcssa loop(indvars) loop(loop-deletion)
    loop(loop-flatten) loop(loop-idiom) loop(loop-rotate) loop(loop-simplifycfg)
    loop-mssa(licm) loop-mssa(simple-loop-unswitch<nontrivial>) loop-unroll<O2> lower-switch mem2reg
    memcpyopt mergereturn mldst-motion nary-reassociate newgvn reassociate reg2mem scalarizer sccp simplifycfg
    simplifycfg<hoist-common-insts;sink-common-insts;switch-to-lookup;switch-range-to-icmp> sink slp-vectorizer
    speculative-execution sroa structurizecfg unify-loop-exits vector-combine
"""
MODULE_PASSES = ["default<O2>", "globalopt", "ipsccp", "shader-legalize", "shader-simplify"]
PASSES = [f"function({name})" for name in FUNCTION_PASSES.split()] + MODULE_PASSES


def succeeds(*command: str | Path, folder: Path | None = None) -> bool:
    process = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if process.returncode != 0:
        print(f"FAIL {' '.join(map(str, command))}\n{process.stdout}{process.stderr}", flush=True)
    return process.returncode == 0


def survives_printing(tool: Path, shader: Path, passes: list[str], folder: Path) -> bool:
    for count in range(1, len(passes) + 1):
        pipeline = "-passes=" + ",".join(passes[:count])
        steps: list[list[str | Path]] = [
            [shader, pipeline, "-o", "first.ll"],
            ["first.ll", "-passes=shader-verify", "-o", "second.ll"],
            [shader, pipeline, "-o", "first.spv"],
            ["first.ll", "-passes=shader-verify", "-o", "second.spv"],
        ]
        if not all(succeeds(tool, "--verify-each", *step, folder=folder) for step in steps):
            return False
        texts = [INCIDENTAL.sub("", (folder / name).read_text()).split() for name in ("first.ll", "second.ll")]
        if texts[0] != texts[1] or (folder / "first.spv").read_bytes() != (folder / "second.spv").read_bytes():
            print(f"FAIL {shader} {pipeline}: reading the IR back changes it", flush=True)
            return False
    return True


def check_seed(tool: Path, seed: int, path: str, folder: Path) -> Iterator[bool]:
    random = Random(seed)
    passes = random.choices(PASSES, k=random.randint(2, 8))
    cases = folder / "cases"
    for family, (count, drawn) in FAMILIES.items():
        size = ["--count", str(count), "--only", *map(str, random.sample(range(count), drawn))]
        generate = [sys.executable, "-B", "-m", "generator", family, str(cases), "--seed", f"property-{seed}", *size]
        yield succeeds(*generate, "--glslang", "glslang", folder=CONFORMANCE)

    waves = random.choice(sorted(GENERATED.glob("reconvergence_*")))
    run: list[str | Path] = [CONFORMANCE / "run", "--tool", tool, "--path", path, "-j1", "--tool-arg=--verify-each"]
    for level in ("-O0", "-O1", "-O2"):
        yield succeeds(*run, cases, f"--tool-arg={level}")
    yield succeeds(*run, cases, waves, "--tool-arg=-passes=" + ",".join(passes))
    for shader in sorted([*cases.glob("*/*.dxil"), *cases.glob("*/*.dxbc"), *cases.glob("loop_exits*/*.spv")]):
        yield survives_printing(tool, shader, passes, folder)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tool", type=Path, required=True, help="shader-opt")
    parser.add_argument("--seeds", type=int, default=4, metavar="N", help="how many to try (default: 4)")
    parser.add_argument("--first-seed", type=int, default=0, metavar="N")
    parser.add_argument("--path", default="spirv", help="as for the conformance runner")
    parser.add_argument("--json", type=Path, metavar="FILE", help="gets the status of each seed")
    options = parser.parse_args()

    results = []
    for seed in range(options.first_seed, options.first_seed + options.seeds):
        with tempfile.TemporaryDirectory() as folder:
            passed = all(check_seed(options.tool.resolve(), seed, options.path, Path(folder)))
        if not passed:
            print(f"To repeat it: --first-seed {seed} --seeds 1\n", flush=True)
        results.append({"seed": seed, "status": "passed" if passed else "failed"})
    if options.json:
        options.json.write_text(json.dumps(results))
    failed = sum(result["status"] == "failed" for result in results)
    print(f"{len(results) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
