"""Runs other translators. Each gives its least CPU time and its output, or None if it refuses the file."""

import ctypes
import os
import resource
import shutil
import subprocess
import time
from collections.abc import Callable
from ctypes import byref, c_char_p, c_int, c_size_t, c_uint, c_void_p
from functools import cache
from typing import NamedTuple


class Result(NamedTuple):
    microseconds: float
    output: bytes


Peer = Callable[[bytes, int], Result | None]


class MissingPeer(Exception):
    """Its argument is the Debian package to install."""


@cache
def load(library: str, package: str) -> ctypes.CDLL:
    try:
        return ctypes.CDLL(library)
    except OSError:
        raise MissingPeer(package) from None


def time_in_process(translate: Callable[[], bytes | None], runs: int) -> Result | None:
    results = []
    for _ in range(runs):
        start = time.thread_time_ns()
        output = translate()
        if output is None:
            return None
        results.append(Result((time.thread_time_ns() - start) / 1000, output))
    return min(results)


class Vkd3dCode(ctypes.Structure):
    _fields_ = [("code", c_void_p), ("size", c_size_t)]


class Vkd3dCompileInfo(ctypes.Structure):
    _fields_ = [
        ("type", c_int),
        ("next", c_void_p),
        ("source", Vkd3dCode),
        ("source_type", c_int),
        ("target_type", c_int),
        ("options", c_void_p),
        ("option_count", c_uint),
        ("log_level", c_int),
        ("source_name", c_char_p),
    ]


def vkd3d(source: bytes, runs: int) -> Result | None:
    dxbc_tpf = spirv_binary = 1
    os.environ["VKD3D_SHADER_DEBUG"] = "none"
    library = load("libvkd3d-shader.so.1", "libvkd3d-shader1")
    code = Vkd3dCode(ctypes.cast(c_char_p(source), c_void_p), len(source))
    info = Vkd3dCompileInfo(source=code, source_type=dxbc_tpf, target_type=spirv_binary)

    def translate() -> bytes | None:
        out = Vkd3dCode()
        if library.vkd3d_shader_compile(byref(info), byref(out), None) < 0:
            return None
        output = ctypes.string_at(out.code, out.size)
        library.vkd3d_shader_free_shader_code(byref(out))
        return output

    return time_in_process(translate, runs)


def spirv_cross(source: bytes, runs: int) -> Result | None:
    glsl = take_ownership = 1
    version_option, vulkan_option = 0x2000008, 0x200000A
    library = load("libspirv-cross-c-shared.so.0", "libspirv-cross-c-shared0")

    def translate() -> bytes | None:
        context, module, compiler, options, text = c_void_p(), c_void_p(), c_void_p(), c_void_p(), c_char_p()
        failed = (
            library.spvc_context_create(byref(context))
            or library.spvc_context_parse_spirv(context, source, c_size_t(len(source) // 4), byref(module))
            or library.spvc_context_create_compiler(context, glsl, module, take_ownership, byref(compiler))
            or library.spvc_compiler_create_compiler_options(compiler, byref(options))
            or library.spvc_compiler_options_set_uint(options, version_option, 460)
            or library.spvc_compiler_options_set_bool(options, vulkan_option, 1)
            or library.spvc_compiler_install_compiler_options(compiler, options)
            or library.spvc_compiler_compile(compiler, byref(text))
        )
        output = None if failed else text.value
        library.spvc_context_destroy(context)
        return output

    return time_in_process(translate, runs)


def time_program(command: list[str], source: bytes, runs: int) -> Result | None:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return (usage.ru_utime + usage.ru_stime) * 1e6

    results = []
    for _ in range(runs):
        start = spent()
        process = subprocess.run(command, input=source, capture_output=True, check=False)
        if process.returncode != 0:
            return None
        results.append(Result(spent() - start, process.stdout))
    return min(results)


def spirv_opt(source: bytes, runs: int) -> Result | None:
    """Debian has no shared library of it, so this takes the program's time, less that of a run with no pass."""
    if not shutil.which("spirv-opt"):
        raise MissingPeer("spirv-tools")
    command = ["spirv-opt", "--skip-validation", "-", "-o", "-"]
    whole, idle = time_program([*command, "-O"], source, runs), time_program(command, source, runs)
    if not whole or not idle or whole.microseconds <= idle.microseconds:
        return None
    return Result(whole.microseconds - idle.microseconds, whole.output)
