"""Writes one case in the conformance runner's format."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .compilers import Absent, Failed
from .evaluate import UNWRITTEN, Data, Result

Json = dict[str, Any]

_EXTENSIONS = {"dxil": "dxil", "dxbc": "dxbc", "spirv": "spv", "maxwell": "dksh"}
_SLOTS = {
    "spirv": {"0.0": "t0", "0.1": "u0", "0.2": "b0"},
    "maxwell": {"buf:c0:0x140": "t0", "buf:c0:0x150": "u0", "c4": "b0"},
}
_MAXWELL_BUFFER_TABLE = 0x140
_MAXWELL_DRIVER_BYTES = 0x240


class CaseFolder:
    """Where a compiler is absent, an earlier run's blob stays as long as the expected result is the same."""

    def __init__(self, path: Path, excluded: set[tuple[str, str]], data: Data, result: Result) -> None:
        path.mkdir(parents=True, exist_ok=True)
        self.path = path
        self.excluded = excluded
        self.data = data
        self.result = result
        self.variants: dict[str, str] = {}
        self.expect = {"u0": {"u32": result.outputs}}
        earlier = path / "case.json"
        self.unchanged = earlier.exists() and json.loads(earlier.read_text())["expect"] == self.expect

    def source(self, name: str, text: str) -> Path:
        (self.path / name).write_text(text)
        return self.path / name

    def variant(self, name: str, compile_: Callable[[], bytes]) -> Path | None:
        format_, dash, suffix = name.partition("-")
        path = self.path / f"cs{dash}{suffix}.{_EXTENSIONS[format_]}"
        blob = None
        try:
            if (self.path.name, name) not in self.excluded:
                blob = compile_()
        except Absent:
            if self.unchanged and path.exists():
                blob = path.read_bytes()
        except Failed as error:
            print(f"{self.path.name}: no {name}: {error}", file=sys.stderr)
        if blob is None:
            path.unlink(missing_ok=True)
            return None
        path.write_bytes(blob)
        self.variants[name] = path.name
        return path

    def drop(self, name: str, reason: str) -> None:
        print(f"{self.path.name}: no {name}: {reason}", file=sys.stderr)
        (self.path / self.variants.pop(name)).unlink()

    def finish(self, about: str, size: tuple[int, int], **more: Any) -> None:
        """`size` is the group size and the group count. A case without variants is removed."""
        if not self.variants:
            for path in self.path.iterdir():
                path.unlink()
            self.path.rmdir()
            return
        data, result = self.data, self.result
        output_bytes = 4 * len(result.outputs)
        variants: dict[str, Json] = {}
        for name, file in self.variants.items():
            variants[name] = {"compute": file}
            if slots := _SLOTS.get(name.partition("-")[0]):
                variants[name]["slots"] = slots
        if "maxwell" in variants:
            variants["maxwell"]["resources"] = {"c0": _driver_constants(size, [4 * len(data.inputs), output_bytes])}
        case = {
            "about": f"{about} The inputs take {result.outcomes_seen} of {result.outcomes} branch outcomes.",
            **more,
            "variants": variants,
            "resources": {
                "b0": {"u32": data.uniforms},
                "t0": {"u32": data.inputs},
                "u0": {"size": output_bytes, "fill": UNWRITTEN},
            },
            "dispatch": [size[1], 1, 1],
            "expect": self.expect,
        }
        (self.path / "case.json").write_text(_format(case, 0) + "\n")


def _driver_constants(size: tuple[int, int], buffer_bytes: list[int]) -> Json:
    words = [size[0], 1, 1, size[1], 1, 1]
    words += [0] * (_MAXWELL_BUFFER_TABLE // 4 - len(words))
    for index, byte_count in enumerate(buffer_bytes):
        words += [0x10000 * (index + 1), 1, byte_count, 0]
    return {"u32": words, "size": _MAXWELL_DRIVER_BYTES}


def _format(value: Any, depth: int) -> str:
    """One line for each key of the two outer levels."""
    if depth == 2 or not isinstance(value, dict):
        return json.dumps(value)
    indent = "  " * depth
    lines = [f"{indent}  {json.dumps(key)}: {_format(item, depth + 1)}" for key, item in value.items()]
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
