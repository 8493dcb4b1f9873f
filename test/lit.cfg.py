"""Configures lit. docs/testing.md lists the features and substitutions."""

import glob
import os
import shlex
import shutil

# When lit is given a path in the sources, the default build says where the tools are.
if not hasattr(config, "shaderopt_binary_dir"):
    lit_config.load_config(config, os.path.join(os.path.dirname(__file__), "../build/test/lit.site.cfg.py"))
    raise SystemExit

config.name = "shader-opt"
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.shaderopt_binary_dir, "test")
config.excludes = ["conformance"]
config.environment["PATH"] = os.pathsep.join([config.khronos_tools_dir, os.environ["PATH"]])
shared_config = os.path.join(config.shaderopt_binary_dir, "share", "shader-opt", "lit.cfg.py")
lit_config.load_config(config, shared_config)
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"

config.available_features.update(f"frontend-{name.lower()}" for name in config.shaderopt_frontends if name)
config.available_features.update(f"target-{name.lower()}" for name in config.shaderopt_targets if name)
if config.sanitizer_runtime:
    config.available_features.add("sanitizers")
if shutil.which("llvm-spirv-19", path=config.environment["PATH"]):
    config.available_features.add("llvm-spirv")
if shutil.which("chromium"):
    config.available_features.add("chromium")
if glob.glob("/usr/share/vulkan/icd.d/radeon_icd*.json"):
    config.available_features.add("radv")

config.substitutions += [
    ("%plugin", shlex.quote(config.shaderopt_plugin)),
    ("%build", shlex.quote(config.shaderopt_binary_dir)),
    ("%lit-config", shlex.quote(shared_config)),
    ("%python", shlex.quote(config.python_executable)),
    ("%cases", os.path.join(config.test_source_root, "conformance", "cases")),
]
