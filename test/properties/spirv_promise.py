"""Checks that SPIR-V output can replace SPIR-V input, as docs/spirv-input.md promises.

    spirv_promise.py [--tool shader-opt] [--peer] <module or folder>...

Each module is optimised at -O2 and compared with its output. With --peer, `spirv-opt -O` is measured too.
The exit status is 1 if any promise is broken, or if there is no module.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ENVIRONMENTS = ["vulkan1.0", "vulkan1.1", "vulkan1.1", "vulkan1.1", "vulkan1.1spv1.4", "vulkan1.2", "vulkan1.3"]
ROWS = {
    "Input": "a variable between stages changes",
    "Output": "a variable between stages changes",
    **dict.fromkeys(["RayPayloadKHR", "IncomingRayPayloadKHR", "HitAttributeKHR"], "a payload changes"),
    **dict.fromkeys(["CallableDataKHR", "IncomingCallableDataKHR", "TaskPayloadWorkgroupEXT"], "a payload changes"),
    **dict.fromkeys(["Uniform", "UniformConstant", "StorageBuffer"], "a resource changes"),
    **dict.fromkeys(["PushConstant", "ShaderRecordBufferKHR"], "a resource changes"),
}
"""The storage classes that others can observe, and the row for a change in each."""
TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|\S+', re.DOTALL)
UNCOUNTED = {"OpLine", "OpNoLine", "OpFunction", "OpFunctionEnd", "OpFunctionParameter"}

Problem = tuple[str, str]
"""The promise that is broken, and how."""


@dataclass(frozen=True)
class Instruction:
    result: str
    opcode: str
    operands: list[str]


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)


class Module:
    def __init__(self, path: Path) -> None:
        self.version = path.read_bytes()[5]
        self.instructions: list[Instruction] = []
        words = TOKEN.findall(run("spirv-dis", "--raw-id", "--no-header", path).stdout)
        result = ""
        for word in words:
            if word == "=" and self.instructions and self.instructions[-1].operands:
                result = self.instructions[-1].operands.pop()
            elif word.startswith("Op") and word[2:3].isupper():
                self.instructions.append(Instruction(result, word, []))
                result = ""
            elif self.instructions:
                self.instructions[-1].operands.append(word)
        self.definitions = {each.result: each for each in self.instructions}
        self.decorations = defaultdict(list)
        for each in self.all("OpDecorate", "OpMemberDecorate"):
            self.decorations[each.operands[0]].append(" ".join(each.operands[1:]))
        for each in self.all("OpGroupDecorate"):
            for target in each.operands[1:]:
                self.decorations[target] += self.decorations[each.operands[0]]
        for each in self.all("OpGroupMemberDecorate"):
            for target, member in zip(each.operands[1::2], each.operands[2::2], strict=True):
                self.decorations[target] += [f"{member} {text}" for text in self.decorations[each.operands[0]]]
        self.forward = {each.operands[0] for each in self.all("OpTypeForwardPointer")}
        self.describe = cache(self._describe)

    def all(self, *opcodes: str) -> list[Instruction]:
        return [each for each in self.instructions if each.opcode in opcodes]

    def _describe(self, word: str) -> str:
        """The declaration with all that it refers to, and without its ids."""
        each = self.definitions.get(word) if word.startswith("%") else None
        if not each or word in self.forward:
            return "pointer" if each else word
        operands = each.operands[:2] if each.opcode == "OpVariable" else each.operands
        decorations = sorted(set(self.decorations[word]))
        return f"({each.opcode} {' '.join(map(self.describe, operands))} {decorations})"

    def words(self, *opcodes: str) -> set[str]:
        return {" ".join(each.operands) for each in self.all(*opcodes)}

    def variables(self, storage: str) -> set[str]:
        return {self.describe(each.result) for each in self.all("OpVariable") if each.operands[1] == storage}

    def outputs(self) -> set[str]:
        listed = {word for each in self.all("OpEntryPoint") for word in each.operands[3:]}
        return {self.describe(word) for word in listed} & self.variables("Output")

    def entry_points(self) -> list[tuple[str, str, list[str]]]:
        def modes(function: str) -> list[str]:
            found = self.all("OpExecutionMode", "OpExecutionModeId")
            return sorted({" ".join(map(self.describe, m.operands[1:])) for m in found if m.operands[0] == function})

        return sorted(
            (each.operands[0], each.operands[2], modes(each.operands[1])) for each in self.all("OpEntryPoint")
        )

    def extended(self, prefix: str) -> list[Instruction]:
        sets = {each.result for each in self.all("OpExtInstImport") if each.operands[0].startswith(f'"{prefix}')}
        return [each for each in self.all("OpExtInst") if each.operands[1] in sets]

    def code(self) -> list[Instruction]:
        start = next(index for index, each in enumerate(self.instructions) if each.opcode == "OpFunction")
        return self.instructions[start:]

    def size(self) -> int:
        debug = {each.result for each in self.extended("NonSemantic.Shader") + self.extended("OpenCL.Debug")}
        return sum(each.opcode not in UNCOUNTED and each.result not in debug for each in self.code())

    def traits(self) -> dict[str, bool]:
        return {
            "RelaxedPrecision": any("RelaxedPrecision" in text for each in self.decorations.values() for text in each),
            "lines": any(each.opcode == "OpLine" or "DebugLine" in each.operands for each in self.code()),
            "debugPrintfEXT": bool(self.extended("NonSemantic.DebugPrintf")),
        }


def compare(before: Module, after: Module) -> Iterator[Problem]:
    if before.version != after.version or before.words("OpMemoryModel") != after.words("OpMemoryModel"):
        yield "another version or memory model", f"1.{after.version}"
    if new := after.words("OpCapability", "OpExtension") - before.words("OpCapability", "OpExtension") - {"Shader"}:
        yield "a new capability or extension", " ".join(sorted(new))
    if before.entry_points() != after.entry_points():
        yield "an entry point or a mode changes", str(after.entry_points())
    for storage, row in ROWS.items():
        if new := after.variables(storage) - before.variables(storage):
            yield row, min(new)
    if lost := before.outputs() - after.outputs():
        yield "loses an output", min(lost)
    kept = after.traits()
    yield from ((f"loses all {name}", "") for name, had in before.traits().items() if had and not kept[name])


def check(path: Path, tool: str, with_peer: bool) -> dict[str, list[Problem]]:
    before = Module(path)
    ours: list[Problem] = []
    problems = {"ours": ours}
    with tempfile.TemporaryDirectory() as folder:
        first, second, other = (Path(folder, f"{name}.spv") for name in ("first", "second", "other"))
        peer = None
        if with_peer and run("spirv-opt", "-O", "--skip-validation", path, "-o", other).returncode == 0:
            peer = Module(other)
            problems["spirv-opt"] = list(compare(before, peer))
        if (done := run(tool, "-O2", path, "-o", first)).returncode:
            return problems | {"ours": [("refused", done.stderr)]}
        valid = run("spirv-val", "--scalar-block-layout", "--target-env", ENVIRONMENTS[before.version], first)
        if valid.returncode:
            return problems | {"ours": [("invalid", valid.stderr)]}
        after = Module(first)
        ours += compare(before, after)
        if peer and after.size() > 2 * peer.size() and not peer.all("OpFunctionCall"):
            ours.append(("over twice the size of spirv-opt's", f"{after.size()} against {peer.size()}"))
        if (done := run(tool, "-O2", first, "-o", second)).returncode:
            ours.append(("the output is refused", done.stderr))
        elif first.read_bytes() != second.read_bytes():
            size = Module(second).size()
            ours.append(
                (f"a second trip {'grows' if size > after.size() else 'changes'} it", f"{after.size()} to {size}")
            )
    return problems


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("inputs", nargs="+", type=Path)
    parser.add_argument("--tool", default="shader-opt")
    parser.add_argument("--peer", action="store_true")
    arguments = parser.parse_args()
    paths = [path for each in arguments.inputs for path in (sorted(each.rglob("*.spv")) if each.is_dir() else [each])]
    counts: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = pool.map(lambda path: check(path, arguments.tool, arguments.peer), paths)
        for path, result in zip(paths, results, strict=True):
            for who, problems in result.items():
                for row in dict(problems):
                    counts[row][who] += 1
            for row, detail in result["ours"]:
                if row in dict(result.get("spirv-opt", [])):
                    continue
                print(f"{path}: {row}: {' '.join(detail.split())[:400]}")
    print(f"{len(paths)} modules")
    for row, count in sorted(counts.items()):
        print(f"{row}: {count['ours']}" + (f" (spirv-opt: {count['spirv-opt']})" if arguments.peer else ""))
    return int(not paths or any(count["ours"] for count in counts.values()))


if __name__ == "__main__":
    sys.exit(main())
