"""Writes one family of generated conformance cases."""

import argparse
import sys
from dataclasses import fields
from pathlib import Path

from .compilers import Compilers
from .families import FAMILIES, SCALE_CASES, Job

_RECURSION_LIMIT = 200_000
"""The `tower` scale case nests ten thousand ifs."""


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="generator", description=__doc__)
    parser.add_argument("family", choices=FAMILIES)
    parser.add_argument("out", type=Path, help="the folder that gets one folder for each case")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--count", type=int, default=len(SCALE_CASES), help="sizes grow over this many cases")
    parser.add_argument("--only", type=int, nargs="+", metavar="INDEX", help="write only these of the cases")
    parser.add_argument("--prefix", default="", help="put before each case's name")
    parser.add_argument("--exclude", type=Path, help="a file of lines `<case> <variant> <reason>` to leave out")
    for tool in fields(Compilers):
        parser.add_argument("--" + tool.name.replace("_", "-"), type=Path, metavar="PROGRAM")
    arguments = parser.parse_args()
    if arguments.family == "scale" and arguments.count > len(SCALE_CASES):
        parser.error(f"there are {len(SCALE_CASES)} scale cases")
    return arguments


def _read_exclusions(path: Path | None) -> set[tuple[str, str]]:
    lines = path.read_text().splitlines() if path else []
    return {(words[0], words[1]) for words in map(str.split, lines) if len(words) > 1}


def main() -> None:
    arguments = _parse_arguments()
    sys.setrecursionlimit(_RECURSION_LIMIT)
    compilers = Compilers(**{tool.name: getattr(arguments, tool.name) for tool in fields(Compilers)})
    excluded = _read_exclusions(arguments.exclude)
    seen = total = 0
    for index in arguments.only or range(arguments.count):
        job = Job(arguments.out, arguments.prefix, arguments.seed, index, arguments.count, compilers, excluded)
        result = FAMILIES[arguments.family](job)
        seen += result.outcomes_seen
        total += result.outcomes
    print(f"{arguments.family}: the inputs take {seen} of {total} branch outcomes")


if __name__ == "__main__":
    main()
