"""Compiles SPIR-V with Mesa's driver for AMD's GPUs, which needs no GPU for that, and reads its statistics."""

import hashlib
import json
import os
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

SOURCE = Path(__file__).with_name("Compile.cpp")
DRIVERS = Path("/usr/share/vulkan/icd.d")
STATISTICS = ("Inverse Throughput", "Instructions", "Subgroups per SIMD", "Scratch size")
LOCATIONS = 32


class Cost(NamedTuple):
    stage: str
    cycles: int
    instructions: int
    waves: int
    spilled: int


class Unavailable(Exception):
    """Says what to install."""


def partner_sources() -> dict[str, str]:
    """A vertex shader that feeds every location, and a pixel shader that reads every location."""
    last = LOCATIONS - 1
    inputs = "".join(f"layout(location = {n}) in vec4 i{n};\n" for n in range(LOCATIONS))
    outputs = "".join(f"layout(location = {n}) out vec4 o{n};\n" for n in range(last))
    copies = "".join(f"o{n} = i{n};" for n in range(last))
    total = " + ".join(f"i{n}" for n in range(LOCATIONS))
    return {
        "vert": f"#version 450\n{inputs}{outputs}void main() {{ gl_Position = i{last}; {copies} }}",
        "frag": f"#version 450\n{inputs}layout(location = 0) out vec4 c;\nvoid main() {{ c = {total}; }}",
    }


def digest(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:32]


def parse(line: str) -> Cost | None:
    fields = dict(field.split("=", 1) for field in line.split("\t")[1:])
    if "error" in fields or not all(name in fields for name in STATISTICS):
        return None
    return Cost(fields["stage"], *(int(fields[name]) for name in STATISTICS))


class Driver:
    """Keeps its program, and the cost of each module that it has seen, in a folder."""

    def __init__(self, family: str, cache: Path) -> None:
        manifest = next(DRIVERS.glob("radeon_icd*.json"), None)
        if not manifest:
            raise Unavailable("install mesa-vulkan-drivers")
        self.environment = {
            **os.environ,
            "VK_ICD_FILENAMES": str(manifest),
            "RADV_FORCE_FAMILY": family,
            "MESA_SHADER_CACHE_DISABLE": "true",
        }
        # Another release of the driver gives other costs.
        library = Path(json.loads(manifest.read_bytes())["ICD"]["library_path"])
        release = manifest.read_bytes() + (library.read_bytes() if library.is_file() else b"")
        self.folder = cache / digest(SOURCE.read_bytes(), Path(__file__).read_bytes(), release, family.encode())
        self.partners = {stage: self.folder / f"{stage}.spv" for stage in partner_sources()}
        self.program = self.folder / "compile"
        if not self.program.exists():
            self.build()

    def build(self) -> None:
        glslang = shutil.which("glslang") or shutil.which("glslangValidator")
        if not glslang or not shutil.which("g++"):
            raise Unavailable("install g++ and glslang-tools")
        self.folder.mkdir(parents=True, exist_ok=True)
        for stage, source in partner_sources().items():
            command = [glslang, "--quiet", "-V", "--stdin", "-S", stage, "-o", str(self.partners[stage])]
            subprocess.run(command, input=source, text=True, check=True)
        if subprocess.run(["g++", "-std=c++17", SOURCE, "-lvulkan", "-o", self.program], check=False).returncode:
            raise Unavailable("install libvulkan-dev")

    def measure(self, files: Mapping[str, Path]) -> dict[str, Cost]:
        """The cost of each file that the driver compiles, by the same keys."""
        store = self.folder / "costs.json"
        known = json.loads(store.read_text()) if store.exists() else {}
        digests = {name: digest(file.read_bytes()) for name, file in files.items()}
        if new := {digests[name]: file for name, file in files.items() if digests[name] not in known}:
            process = subprocess.run(
                [self.program, *self.partners.values()],
                input="".join(f"{file}\n" for file in new.values()),
                env=self.environment,
                capture_output=True,
                text=True,
                check=False,
            )
            if process.returncode != 0:
                raise Unavailable(f"the driver did not start: {process.stderr.strip()}")
            known.update(zip(new, map(parse, process.stdout.splitlines()), strict=True))
            store.write_text(json.dumps(known))
        return {name: Cost(*known[key]) for name, key in digests.items() if known[key]}
