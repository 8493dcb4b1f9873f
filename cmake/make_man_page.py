"""Writes the man page. Its options come from the tool's own help, so the two cannot differ."""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

HEAD = r""".TH SHADER-OPT 1 "" "{version}"
.SH NAME
shader-opt \- translate and optimize GPU shader bytecode
.SH SYNOPSIS
.B shader-opt
[\fIoptions\fR] \fIinput\fR... [\fB\-o\fR \fIfile or folder\fR]
.SH DESCRIPTION
Reads Direct3D bytecode of shader models 1 to 6, SPIR-V or NVIDIA Maxwell machine code, runs LLVM passes on it,
and writes Vulkan SPIR-V, GLSL, OpenCL SPIR-V, LLVM IR or a listing.
An input's format is detected from its content.
\fB\-\fR is standard input or output, and \fB@\fIfile\fR reads arguments from a file.
.SH OPTIONS
"""

TAIL = r""".SH EXIT STATUS
.TP
.B 0
Every input was translated.
.TP
.B 1
An input was refused. It leaves no output file, and does not damage an existing one.
.TP
.B 2
Wrong usage.
.SH EXAMPLES
.nf
shader-opt shader.dxil \-o shader.spv \-\-reflect=shader.json
shader-opt \-j 8 \-O2 \-\-target=glsl shaders/*.dxbc \-o glsl/
.fi
.SH SEE ALSO
.BR opt (1),
.BR spirv-val (1),
and the manual in
.IR share/doc/ShaderOpt/docs .
"""


def escape(text: str) -> str:
    return r"\&" + text.replace("\\", r"\e").replace("-", r"\-")


def format_options(help_text: str) -> Iterator[str]:
    for line in help_text.split("OPTIONS:\n", 1)[1].splitlines():
        if option := re.fullmatch(r"  (-.*?) +- (.*)", line):
            yield f".TP\n\\fB{escape(option[1])}\\fR\n{escape(option[2])}\n"
        elif line.startswith(" "):
            yield f"{escape(line.strip())}\n"
        elif line:
            yield f".SS {line.rstrip(':')}\n"


def main(tool: str, page: str) -> None:
    version, help_text = (subprocess.check_output([tool, flag], text=True) for flag in ("--version", "--help"))
    Path(page).write_text(HEAD.format(version=version.strip()) + "".join(format_options(help_text)) + TAIL)


if __name__ == "__main__":
    main(*sys.argv[1:])
