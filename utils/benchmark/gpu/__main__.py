"""Compiles a folder of shaders with a GPU's compiler, and compares their cost with that of another set of SPIR-V."""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import geometric_mean

from ..files import ROOT, add_tool_option, find_shaders
from .driver import Cost, Driver, Unavailable

STAGES = ("compute", "pixel", "vertex")
SLOWER = 1.1
Costs = Mapping[str, Cost]


def list_files(folder: Path, only_spirv: bool) -> dict[str, Path]:
    """The shaders by their paths within the folder, without `.spv`."""
    return {
        str(file.relative_to(folder)).removesuffix(".spv"): file
        for file, kind in find_shaders(folder).items()
        if kind == "spirv" or not only_spirv
    }


def translate(command: Sequence[str], files: Mapping[str, Path], folder: Path) -> dict[str, Path]:
    def one(number: int, file: Path) -> Path | None:
        output = folder / f"{number}.spv"
        process = subprocess.run([*command, file, "-o", output], capture_output=True, check=False)
        return None if process.returncode else output

    with ThreadPoolExecutor() as pool:
        outputs = pool.map(one, range(len(files)), files.values())
        return {name: output for name, output in zip(files, outputs, strict=True) if output}


def pair_up(names: Sequence[str], others: Mapping[str, Path]) -> dict[str, Path]:
    """`a.dxil` goes with `a.dxil.spv`, or else with `a.spv`."""
    pairs = {name: others.get(name) or others.get(str(Path(name).with_suffix(""))) for name in names}
    return {name: other for name, other in pairs.items() if other}


def print_costs(costs: Costs) -> None:
    print("file", *Cost._fields, sep="\t")
    for name, cost in costs.items():
        print(name, *cost, sep="\t")


def print_comparison(ours: Costs, theirs: Costs, worst: int) -> None:
    def ratio(name: str, figure: str = "cycles") -> float:
        return float(max(getattr(ours[name], figure), 1) / max(getattr(theirs[name], figure), 1))

    for name in sorted(theirs, key=ratio, reverse=True)[:worst]:
        print(f"{ratio(name):5.2f}  {name}: {ours[name].cycles} cycles against {theirs[name].cycles}")
    print(f"\nstage    files  cycles  instructions  waves  over {SLOWER} x cycles  spill more")
    for stage in (*STAGES, "all"):
        if names := [name for name in theirs if stage in ("all", ours[name].stage)]:
            cycles, instructions, waves = (
                geometric_mean(ratio(name, figure) for name in names) for figure in ("cycles", "instructions", "waves")
            )
            slower = sum(ratio(name) > SLOWER for name in names)
            spills = sum(ours[name].spilled > theirs[name].spilled for name in names)
            print(f"{stage:8} {len(names):5} {cycles:7.3f} {instructions:13.3f} {waves:6.3f} {slower:18} {spills:11}")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m utils.benchmark.gpu", description=__doc__)
    parser.add_argument("folder", type=Path, help="is searched for bytecode, with its subfolders")
    parser.add_argument("--against", type=Path, metavar="FOLDER", help="other SPIR-V, under the same names")
    parser.add_argument("--as-is", action="store_true", help="measure the folder's SPIR-V without translating it")
    add_tool_option(parser)
    parser.add_argument("--tool-arg", action="append", default=[], metavar="ARG", help="as in --tool-arg=-O2")
    parser.add_argument("--gpu", default="navi21", metavar="FAMILY", help="Mesa's name for the chip (default: navi21)")
    parser.add_argument("--worst", type=int, default=10, metavar="N", help="list so many files (default: 10)")
    parser.add_argument("--cache", type=Path, default=ROOT / "build" / "gpu-cost", metavar="FOLDER")
    options = parser.parse_args()
    if options.as_is and options.tool_arg:
        parser.error("--tool-arg has no effect with --as-is")
    if not options.as_is and not options.tool.is_file():
        parser.error(f"there is no {options.tool}; utils/run builds it")
    return options


def run(options: argparse.Namespace, scratch: Path) -> None:
    sources = list_files(options.folder, options.as_is)
    driver = Driver(options.gpu, options.cache)
    command = [str(options.tool), "--unlinked", *options.tool_arg]
    files = sources if options.as_is else translate(command, sources, scratch)
    ours = driver.measure(files)
    print(f"{len(sources)} shaders, {len(files)} as SPIR-V, {len(ours)} compiled", file=sys.stderr)
    if not ours:
        sys.exit(f"{options.folder} has no compute, vertex or pixel shader that could be compiled")
    if not options.against:
        print_costs(ours)
    elif theirs := driver.measure(pair_up(list(ours), list_files(options.against, only_spirv=True))):
        print_comparison(ours, theirs, options.worst)
    else:
        sys.exit(f"{options.against} has no SPIR-V for any of these shaders")


def main() -> None:
    options = parse_options()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            run(options, Path(scratch))
    except Unavailable as cause:
        sys.exit(f"cannot compile for a GPU: {cause}")


if __name__ == "__main__":
    main()
