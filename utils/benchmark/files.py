"""Finds the shaders and the tool that a benchmark runs on."""

import argparse
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def find_format(data: bytes) -> str | None:
    if data[:4] == b"DXBC":
        return "dxil" if b"DXIL" in data else "dxbc"
    if data[2:4] in (b"\xfe\xff", b"\xff\xff"):
        return "d3dbc"
    return {b"\x03\x02\x23\x07": "spirv", b"BC\xc0\xde": "dxil", b"DKSH": "maxwell"}.get(data[:4])


def find_shaders(folder: Path) -> dict[Path, str]:
    """The format of each file of bytecode in the folder and its subfolders."""
    formats = {file: find_format(file.read_bytes()) for file in sorted(folder.rglob("*")) if file.is_file()}
    return {file: kind for file, kind in formats.items() if kind}


def add_tool_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--tool", type=Path, default=ROOT / "build" / "bin" / "shader-opt")
