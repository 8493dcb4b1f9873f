"""Prints a test as a whole DXIL module: complete.py FILE [PROFILE]

It adds common.ll, a declaration for each `dx.op` function that is called, and what is missing of the named metadata:
the profile (default cs_6_8), the entry point `!0` (default `@main`, with four threads) and the resources of common.ll.
A test without a `define` is the body of `@main`, and its metadata.
"""

import re
import sys
from pathlib import Path


def declare_operations(text: str) -> list[str]:
    declarations = {}
    for result, name, operands in re.findall(r"call (.+?) (@dx\.op\.[\w.]+)\((.*)\)", text):
        flat = re.sub(r"(?<=\w) \{.*?\}", " constant", operands)
        types = [operand.rsplit(" ", 1)[0] for operand in flat.split(", ")]
        declarations[name] = f"declare {result} {name}({', '.join(types)})"
    return list(declarations.values())


def complete(text: str, profile: str = "cs_6_8") -> str:
    lines = [line for line in text.splitlines() if not line.lstrip().startswith(";")]
    text = "\n".join(lines)
    if "define " not in text:
        outside = [line for line in lines if line.startswith(("!", "@"))]
        lines = ["define void @main() {", *(line for line in lines if line not in outside), "ret void", "}", *outside]
    stage, major, minor = profile.split("_")
    defaults = {
        "!dx.shaderModel": "!{!101}",
        "!101": f'!{{!"{stage}", i32 {major}, i32 {minor}}}',
        "!dx.entryPoints": "!{!0}",
        "!0": '!{ptr @main, !"main", null, null, !{i32 4, !{i32 4, i32 1, i32 1}}}',
        "!dx.resources": "!{!100}",
    }
    lines += [f"{name} = {value}" for name, value in defaults.items() if f"{name} = " not in text]
    return "\n".join([Path(__file__).with_name("common.ll").read_text(), *lines, *declare_operations(text)])


if __name__ == "__main__":
    print(complete(Path(sys.argv[1]).read_text(), *sys.argv[2:]))
