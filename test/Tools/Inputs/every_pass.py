"""every_pass.py <plugin> <shader>...: runs each of the project's passes by its name, in shader-opt and in opt.

Each shader is legal IR, so that no pass lacks what it requires. A pass may refuse a stage, but not all of them, and
the two tools must give the same result.
"""

import re
import subprocess
import sys

# The parameters that a pass cannot do without.
PARAMETERS = {
    "shader-place-varyings": "<inputs>",
    "shader-root-signature": "<2.1.24.0.0.0.4.0.36.2.0.0>",
    "shader-select-entry": "<main>",
}


def run(*command):
    """The code that a command prints, or None if it refuses the shader."""
    process = subprocess.run(command, capture_output=True, text=True, check=False)
    assert process.returncode in (0, 1), (command, process.stderr)
    return None if process.returncode else re.findall(r"^  .*", re.sub(r" #\d+", "", process.stdout), re.MULTILINE)


plugin, *shaders = sys.argv[1:]
listed = subprocess.check_output(["shader-opt", "--print-passes"], text=True)
names = re.findall(r"^  (shader-[\w-]+)", listed, re.MULTILINE)
assert len(names) > 50
problems = []
for name in names:
    passes = f"-passes={name}{PARAMETERS.get(name, '')}"
    for shader in shaders:
        ours = run("shader-opt", "--verify-each", passes, shader)
        if ours != run("opt", f"-load-pass-plugin={plugin}", "-verify-each", "-S", passes, shader):
            problems.append(f"{name} has another result in opt, on {shader}")
        if ours:
            break
    else:
        problems.append(f"{name} refuses every shader")
sys.exit("\n".join(problems) or 0)
