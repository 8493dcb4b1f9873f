"""Configures lit. docs/testing.md lists the features and substitutions."""

import glob
import os
import shlex
import shutil

import lit.formats

config.name = "shader-opt"
config.test_format = lit.formats.ShTest(execute_external=False)
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.shaderopt_binary_dir, "test")
config.excludes = ["Inputs", "conformance"]
config.suffixes = [".ll", ".test", ".asm", ".sass", ".spvasm"]
config.suffixes += [".vert", ".tesc", ".tese", ".geom", ".frag", ".comp", ".task", ".mesh"]
config.suffixes += [".rgen", ".rint", ".rahit", ".rchit", ".rmiss", ".rcall"]

search_path = os.pathsep.join(
    [
        os.path.join(config.shaderopt_binary_dir, "bin"),
        config.llvm_tools_dir,
        config.khronos_tools_dir,
        os.environ["PATH"],
    ]
)
config.environment["PATH"] = search_path
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"

config.available_features.update(f"frontend-{name.lower()}" for name in config.shaderopt_frontends if name)
config.available_features.update(f"target-{name.lower()}" for name in config.shaderopt_targets if name)
if config.sanitizer_runtime:
    config.available_features.add("sanitizers")
if shutil.which("llvm-spirv-19", path=search_path):
    config.available_features.add("llvm-spirv")
if glob.glob("/usr/share/vulkan/icd.d/radeon_icd*.json"):
    config.available_features.add("radv")


def command(name: str) -> str:
    """A pattern for `name` as a word of its own, not as a part of a path, an option or a substitution."""
    return rf"(?<![\w./%=-]){name}(?![\w.:-])"


plugin = shlex.quote(config.shaderopt_plugin)
# LLVM's `opt` lacks the run-time library that a sanitized plugin calls.
preload = f"env LD_PRELOAD={shlex.quote(config.sanitizer_runtime)} " if config.sanitizer_runtime else ""
config.substitutions += [
    # LLVM's packages have their assertions off, so only the verifiers see a broken module.
    (command("shader-opt"), "shader-opt --verify-each"),
    (command("opt"), f"{preload}opt -load-pass-plugin={plugin} -verify-each"),
    ("%plain-shader-opt", "shader-opt"),
    ("%tool", shlex.quote(os.path.join(config.shaderopt_binary_dir, "bin", "shader-opt"))),
    ("%plugin", plugin),
    ("%python", shlex.quote(config.python_executable)),
    ("%cases", os.path.join(config.test_source_root, "conformance", "cases")),
    ("%validate-spirv", "spirv-val --target-env vulkan1.3 --scalar-block-layout"),
    ("%compile-glsl", "glslang --quiet -V --target-env vulkan1.3"),
]
