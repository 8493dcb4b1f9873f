"""The external compilers."""

import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from .container import with_checksum

_TIMEOUT_SECONDS = 600


class Absent(Exception):
    """The compiler's location was not given."""


class Failed(Exception):
    pass


@dataclass(frozen=True)
class Compilers:
    dxc: Path | None = None
    dxa: Path | None = None
    vkd3d_compiler: Path | None = None
    glslang: Path | None = None
    spirv_opt: Path | None = None
    uam: Path | None = None

    def dxil(self, hlsl: Path, *options: str) -> bytes:
        return _run(self.dxc, "-HV", "2021", "-Qstrip_reflect", *options, hlsl, "-Fo")

    def dxil_listing(self, dxil: Path) -> str:
        return _run(self.dxc, "-dumpbin", dxil, "-Fc").decode()

    def assembled_dxil(self, text: str) -> bytes:
        return with_checksum(_run(self.dxa, text.encode(), "-o"))

    def dxbc(self, hlsl: Path) -> bytes:
        return _run(self.vkd3d_compiler, "-x", "hlsl", "-b", "dxbc-tpf", "-p", "cs_5_0", hlsl, "-o")

    def spirv(self, glsl: Path) -> bytes:
        return _run(self.glslang, "--target-env", "vulkan1.1", "-g0", glsl, "-o")

    def optimised_spirv(self, spirv: bytes) -> bytes:
        return _run(self.spirv_opt, "--target-env=vulkan1.1", "-O", spirv, "-o")

    def maxwell(self, glsl: Path) -> bytes:
        return _run(self.uam, "-s", "comp", glsl, "-o")


def _run(tool: Path | None, *arguments: str | Path | bytes) -> bytes:
    """The last argument is the option that names the output file. Bytes stand for a file that holds them."""
    if tool is None:
        raise Absent
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "output")
        command: list[str | Path] = [tool]
        for argument in arguments:
            if isinstance(argument, bytes):
                Path(folder, "input").write_bytes(argument)
                argument = Path(folder, "input")
            command.append(argument)
        try:
            process = subprocess.run(
                [*command, output], capture_output=True, text=True, timeout=_TIMEOUT_SECONDS, check=False
            )
        except subprocess.TimeoutExpired as error:
            raise Failed(f"{tool.name} timed out") from error
        if process.returncode or not output.exists():
            raise Failed(f"{tool.name}: status {process.returncode}: {(process.stderr + process.stdout)[-400:]}")
        return output.read_bytes()
