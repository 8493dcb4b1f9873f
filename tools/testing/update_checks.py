#!/usr/bin/env python3
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Writes or refreshes the CHECK lines of lit tests from what their RUN lines print now.

It knows shader IR, SPIR-V assembly and GLSL. The lines of each prefix that a RUN line gives to
FileCheck are replaced. Read the result: it says what the output is, and not that this is right.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

# CMake fills these in.
LIT = "@LLVM_TOOLS_BINARY_DIR@/lit"
CONFIG = Path(__file__).resolve().parent / "@CONFIG_FROM_TOOLS@"

RECORD = "--record-into"
NOTE = "NOTE: shader-opt-update-checks wrote these lines."
SUFFIXES = "NEXT|SAME|NOT|DAG|LABEL|EMPTY|COUNT-[0-9]+"
# The lines of IR that tests need not pin.
IR_NOISE = re.compile(r"declare |attributes |target |source_filename")

# The prefixes that one FileCheck command takes, and its input.
Run = tuple[list[str], str]


def record(folder: Path, arguments: list[str]) -> None:
    """Takes the place of FileCheck in a RUN line."""
    parser = argparse.ArgumentParser(prog="FileCheck", allow_abbrev=False)
    parser.add_argument("checks", type=Path)
    parser.add_argument("--check-prefix", "-check-prefix", "--check-prefixes", "-check-prefixes", action="append")
    parser.add_argument("--input-file", "-input-file", type=Path)
    for ignored in ("implicit-check-not", "comment-prefixes", "dump-input"):
        parser.add_argument(f"--{ignored}", f"-{ignored}")
    given = parser.parse_known_args(arguments)[0]
    output = given.input_file.read_bytes() if given.input_file else sys.stdin.buffer.read()
    if b"\0" in output:
        sys.exit("error: FileCheck's input is binary; ask shader-opt for text with -S")
    prefixes = ",".join(given.check_prefix or ["CHECK"]).split(",")
    entry = [str(given.checks.resolve()), prefixes, output.decode(errors="replace")]
    (folder / f"{len(list(folder.iterdir())):08}").write_text(json.dumps(entry))


def escape(text: str) -> str:
    """Makes FileCheck take `text` literally."""
    return re.sub(r"\[(?=\[)|\[$|\{(?=\{)", lambda bracket: "{{\\" + bracket[0] + "}}", text)


def to_pattern(line: str, variables: dict[str, str]) -> str:
    """Replaces each `%name` with a variable, so that the test survives a renumbering."""

    def variable(name: str) -> str:
        if name in variables:
            return f"[[{variables[name]}]]"
        word = re.sub(r"\W", "_", name).upper()
        word = f"V{word}" if word[0].isdigit() else word
        while word in variables.values():
            word += "_"
        variables[name] = word
        return f"[[{word}:[-$.A-Z_a-z0-9]+]]"

    if label := re.fullmatch(r"([-$.\w]+):", line):
        return variable(label[1]) + ":"
    parts = re.split(r'("[^"]*")|%([-$.\w]+)', line)
    return "".join("%" + variable(part) if index % 3 == 2 else escape(part) for index, part in enumerate(parts) if part)


def make_checks(output: str) -> Iterator[tuple[str, str]]:
    """The suffix and the pattern of each CHECK line for `output`."""
    is_ir = re.search(r"^define ", output, re.MULTILINE) is not None
    has_values = is_ir or re.search(r"^ *OpMemoryModel ", output, re.MULTILINE) is not None
    variables: dict[str, str] = {}
    follows = False
    for whole in output.splitlines():
        line = re.sub(r'("[^"]*")|;.*', lambda match: match[1] or "", whole) if has_values else whole
        line = line.rstrip() if is_ir or not has_values else line.strip()
        if not line or (is_ir and IR_NOISE.match(line)):
            follows = False
            continue
        if is_ir and line.startswith("define "):
            # A label cannot define variables, so the parameters get a line of their own.
            variables = {}
            head, parenthesis, rest = line.partition("(")
            yield "-LABEL", escape(head + parenthesis)
            if "%" in rest:
                yield "-SAME", to_pattern(rest[: rest.rindex(")") + 1], variables)
        else:
            pattern = to_pattern(line, variables) if has_values else escape(line)
            # lit would take this text for a command of its own.
            yield "-NEXT" * follows, re.sub(r"\b(RUN|REQUIRES|UNSUPPORTED|XFAIL|DEFINE):", r"\1{{:}}", pattern)
        follows = True


def assign_outputs(runs: list[Run]) -> dict[str, str | None]:
    """Gives each run's output to the first of its prefixes on which all runs agree. Others get None."""
    outputs = defaultdict(set)
    for prefixes, output in runs:
        for prefix in prefixes:
            outputs[prefix].add(output)
    chosen: dict[str, str | None] = dict.fromkeys(outputs)
    for prefixes, output in runs:
        if not output.strip():
            raise ValueError(f"the RUN line for {prefixes[0]} prints nothing")
        agreed = [prefix for prefix in prefixes if len(outputs[prefix]) == 1]
        if not agreed:
            raise ValueError(f"RUN lines with different output share {prefixes[-1]}; give each a --check-prefix")
        if not any(chosen[prefix] for prefix in agreed):
            chosen[agreed[0]] = output
    return chosen


def rewrite(text: str, runs: list[Run]) -> str:
    """Puts the new lines where the first old one was, or else at the end."""
    run_line = re.search(r"^[ \t]*([^\w\s]*)[ \t]*RUN:", text, re.MULTILINE)
    leader = f"{run_line[1]} " if run_line and run_line[1] else ""
    chosen = assign_outputs(runs)
    new = [leader + NOTE]
    for prefix, output in chosen.items():
        # FileCheck refuses a prefix that has no line.
        checks = make_checks(output) if output else [("-NOT", "{{unused[ ]prefix}}")]
        new += [f"{leader}{prefix + suffix + ':':{len(prefix) + 7}} {pattern}" for suffix, pattern in checks]

    names = "|".join(map(re.escape, chosen))
    is_old = re.compile(rf"\W*(({names})(-({SUFFIXES}))?(\{{LITERAL\}})?:|{re.escape(NOTE)})").match
    lines = text.splitlines()
    kept = [line for line in lines if not is_old(line)]
    place = next((index for index, line in enumerate(lines) if is_old(line)), None)
    result = [*kept, "", *new] if place is None else [*kept[:place], *new, *kept[place:]]
    return ("\r\n" if "\r\n" in text else "\n").join([*result, ""])


def find_test(test: Path, scratch: Path) -> Path:
    """The path to give to lit. A file that is in no suite gets one of its own."""
    names = ("lit.cfg", "lit.cfg.py", "lit.site.cfg", "lit.site.cfg.py")
    if any((folder / name).exists() for folder in [test, *test.parents] for name in names):
        return test
    (scratch / "lit.cfg.py").write_text(
        f"config.name = 'tests'\nconfig.suffixes = {[test.suffix]!r}\n"
        f"config.test_source_root = {str(test.parent)!r}\nconfig.test_exec_root = {str(scratch)!r}\n"
        f"lit_config.load_config(config, {str(CONFIG)!r})\n"
    )
    return scratch / test.name


def update(test: Path, parameters: list[str]) -> None:
    with tempfile.TemporaryDirectory() as name:
        records = Path(name) / "records"
        records.mkdir()
        recorder = shlex.join([sys.executable, os.path.abspath(__file__), RECORD, str(records)])
        defined = [f"-D{each}" for each in [*parameters, f"filecheck={recorder}"]]
        command = [LIT, "-v", "-j1", *defined, str(find_test(test.absolute(), Path(name)))]
        process = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
        if process.returncode:
            raise ValueError(f"its RUN lines fail, so it is unchanged:\n{process.stdout}{process.stderr}")
        runs = defaultdict(list)
        for entry in sorted(records.iterdir()):
            checks, prefixes, output = json.loads(entry.read_text())
            runs[Path(checks)].append((prefixes, output))
    if not runs:
        raise ValueError(f"no RUN line ran FileCheck; add one, and let its suite load {CONFIG.resolve()}")
    for checks, its_runs in runs.items():
        text = rewrite(checks.read_bytes().decode(), its_runs)
        checks.write_bytes(text.encode())


def main() -> int:
    if sys.argv[1:2] == [RECORD]:
        record(Path(sys.argv[2]), sys.argv[3:])
        return 0
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tests", nargs="+", type=Path, metavar="test")
    parser.add_argument("-D", action="append", default=[], metavar="name=value", help="a parameter for lit")
    given = parser.parse_args()
    status = 0
    for test in given.tests:
        try:
            update(test, given.D)
        except (OSError, ValueError) as error:
            print(f"{test}: error: {error}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
