"""Configures lit from the parameters that the `check` target passes."""

import os
import shlex

import lit.formats

params = lit_config.params
config.name = "show-discards"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(params["build"], "test")
config.environment["PATH"] = os.pathsep.join([params["shader_opt_tools"], params["llvm_tools"], os.environ["PATH"]])
config.substitutions += [
    ("%plugin", shlex.quote(params["plugin"])),
    ("%ShaderOptPlugin", shlex.quote(params["shader_opt_plugin"])),
]
