"""Configures lit for tests of shaders. A suite loads this with `lit_config.load_config`.

CMake fills in the paths. The manual's page on writing tests lists the substitutions.
"""

import os
import shlex

import lit.formats

here = os.path.dirname(os.path.realpath(__file__))
tools = os.path.normpath(os.path.join(here, "@TOOLS_FROM_CONFIG@"))
plugin = shlex.quote(os.path.normpath(os.path.join(here, "@PLUGIN_FROM_CONFIG@")))

config.test_format = lit.formats.ShTest(execute_external=False)
# The tests' temporary files go to `-Dbuild=<folder>`, and not among the sources.
config.test_exec_root = config.test_exec_root or lit_config.params.get("build")
config.excludes = {*config.excludes, "Inputs"}
config.suffixes = {*config.suffixes, ".ll", ".test", ".asm", ".sass", ".spvasm"}
config.suffixes |= {".vert", ".tesc", ".tese", ".geom", ".frag", ".comp", ".task", ".mesh"}
config.suffixes |= {".rgen", ".rint", ".rahit", ".rchit", ".rmiss", ".rcall"}
config.environment["PATH"] = os.pathsep.join([tools, "@LLVM_TOOLS_BINARY_DIR@", config.environment["PATH"]])


def command(name: str) -> str:
    """A pattern for `name` as a word of its own, not as a part of a path, an option or a substitution."""
    return rf"(?<![\w./%=-]){name}(?![\w.:-])"


# LLVM's `opt` lacks the run-time library that a sanitized plugin calls.
sanitizer = getattr(config, "sanitizer_runtime", "")
preload = f"env LD_PRELOAD={shlex.quote(sanitizer)} " if sanitizer else ""
config.substitutions += [
    # LLVM's packages have their assertions off, so only the verifiers see a broken module.
    (command("shader-opt"), "shader-opt --verify-each"),
    (command("opt"), f"{preload}opt -load-pass-plugin={plugin} -verify-each"),
    ("%plain-shader-opt", "shader-opt"),
    ("%tool", shlex.quote(os.path.join(tools, "shader-opt"))),
    ("%validate-spirv", "spirv-val --target-env vulkan1.3 --scalar-block-layout"),
    ("%compile-glsl", "glslang --quiet -V --target-env vulkan1.3"),
]
# shader-opt-update-checks records the output that FileCheck would get.
if "filecheck" in lit_config.params:
    config.substitutions.append((command("FileCheck"), lit_config.params["filecheck"]))
