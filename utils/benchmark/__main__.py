"""Times shader-opt on a folder of shaders, beside the translators that Debian packages."""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from . import peers, plot
from .files import add_tool_option, find_shaders


class Work(NamedTuple):
    format: str
    target: str
    level: str
    peer_name: str = ""
    peer: peers.Peer | None = None


WORK = [
    Work("dxil", "spirv", "-O1"),
    Work("dxbc", "spirv", "-O1", "vkd3d-shader", peers.vkd3d),
    Work("d3dbc", "spirv", "-O1"),
    Work("spirv", "spirv", "-O2", "spirv-opt -O", peers.spirv_opt),
    Work("spirv", "glsl", "-O1", "SPIRV-Cross", peers.spirv_cross),
    Work("maxwell", "spirv", "-O1"),
]


def time_ours(tool: Path, work: Work, files: Sequence[Path], runs: int) -> dict[Path, tuple[float, int]]:
    """The microseconds and the output bytes of each file that is not refused."""
    with tempfile.NamedTemporaryFile("w") as names:
        names.writelines("".join(f"\\{letter}" for letter in str(file)) + "\n" for file in files)
        names.flush()
        options = [f"--target={work.target}", "--env=vulkan1.3", "--unlinked", work.level]
        options += [f"--bench={runs}", f"@{names.name}"]
        process = subprocess.run([tool, *options], capture_output=True, text=True, check=False)
    if process.returncode not in (0, 1):
        sys.exit(f"{tool} ended with status {process.returncode}\n{process.stderr}")
    rows = (line.rsplit("\t", 3) for line in process.stdout.splitlines())
    return {Path(name): (float(time), int(size)) for name, status, time, size in rows if status == "ok"}


def time_peer(peer: peers.Peer, files: Sequence[Path], runs: int) -> dict[Path, peers.Result]:
    """Peers run in a process of their own, since they crash on some files."""
    results, pool = {}, ProcessPoolExecutor(1)
    for file in files:
        try:
            if result := pool.submit(peer, file.read_bytes(), runs).result():
                results[file] = result
        except BrokenProcessPool:
            pool = ProcessPoolExecutor(1)
    pool.shutdown()
    return results


def compare(work: Work, ours: dict[Path, tuple[float, int]], runs: int) -> plot.Times:
    if not work.peer:
        return []
    try:
        theirs = time_peer(work.peer, list(ours), runs)
    except peers.MissingPeer as package:
        print(f"  to compare with {work.peer_name}, install {package}")
        return []
    if theirs:
        time = geometric_mean(ours[file][0] / result.microseconds for file, result in theirs.items())
        size = geometric_mean(ours[file][1] / len(result.output) for file, result in theirs.items())
        print(f"  against {work.peer_name}, on {len(theirs)} files: {time:.2f} x the time, {size:.2f} x the bytes")
    return [(result.microseconds, ours[file][0]) for file, result in theirs.items()]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m utils.benchmark", description=__doc__)
    parser.add_argument("folder", type=Path, help="is searched for bytecode, with its subfolders")
    add_tool_option(parser)
    parser.add_argument("--runs", type=int, default=7, metavar="N", help="take the least time of so many (default: 7)")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="also draw each file's times, as SVG")
    options = parser.parse_args()
    if not options.tool.is_file():
        parser.error(f"there is no {options.tool}; utils/run builds it")
    formats = find_shaders(options.folder)
    if not formats:
        parser.error(f"{options.folder} has no shader bytecode")

    panels = {}
    for work in WORK:
        files = [file for file, kind in formats.items() if kind == work.format]
        if not files:
            continue
        ours = time_ours(options.tool, work, files, options.runs)
        title = f"{work.format} to {work.target}, {work.level}"
        mean = f", geometric mean {geometric_mean(time for time, _ in ours.values()):.0f} us" if ours else ""
        print(f"{title}: {len(ours)} of {len(files)} files{mean}", flush=True)
        if times := compare(work, ours, options.runs):
            panels[f"{title}, and {work.peer_name}"] = times
    if options.plot:
        options.plot.write_text(plot.draw(panels), encoding="utf-8")


if __name__ == "__main__":
    main()
