"""Runs test suites on the finished build and adds up their results. utils/test sets up for it."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("SHADEROPT_BUILD_DIR", ROOT / "build"))
CONFORMANCE = ROOT / "test" / "conformance"

Command = Sequence[str | Path]
Counts = Counter[str]
"""How many tests "passed", "failed" and were "skipped"."""
Suite = Callable[[], Counts]


def run_reporting(command: Callable[[Path], Command], statuses: Callable[[Any], Iterable[str]]) -> Counts:
    """Runs a command that writes a JSON report to the given file.

    A bad exit status counts as a failure, and so does a run in which every test was skipped.
    """
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        status = subprocess.run(command(report), cwd=ROOT, check=False).returncode
        counts = Counter(statuses(json.loads(report.read_text())) if report.exists() else [])
    if (status != 0 or not counts["passed"]) and not counts["failed"]:
        print(f"FAIL exit status {status}, with {counts['passed']} tests passed", flush=True)
        counts["failed"] = 1
    return counts


def run_each(commands: Iterable[Command], folder: Path = ROOT) -> Counts:
    """Takes each command as one test, and shows the output of those that fail."""

    def status(command: Command) -> str:
        process = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        if process.returncode == 0:
            return "passed"
        print(f"FAIL {Path(command[0]).name}\n{process.stdout}{process.stderr}", flush=True)
        return "failed"

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return Counter(pool.map(status, commands))


def lit() -> Counts:
    codes = {"PASS": "passed", "XFAIL": "passed", "UNSUPPORTED": "skipped"}
    return run_reporting(
        lambda report: ["lit", "-sv", "--no-progress-bar", "-o", report, BUILD / "test"],
        lambda report: (codes.get(test["code"], "failed") for test in report["tests"]),
    )


def unit() -> Counts:
    def status(test: dict[str, Any]) -> str:
        return "failed" if test.get("failures") else "passed" if test["result"] == "COMPLETED" else "skipped"

    return run_reporting(
        lambda report: [BUILD / "bin" / "ShaderOptUnitTests", "--gtest_brief=1", f"--gtest_output=json:{report}"],
        lambda report: (status(test) for suite in report["testsuites"] for test in suite["testsuite"]),
    )


def runner() -> Counts:
    modules = sorted((CONFORMANCE / "selftest").glob("test_*.py"))
    return run_each(([sys.executable, "-m", "unittest", f"selftest.{each.stem}"] for each in modules), CONFORMANCE)


def run_on_tool(*command: str | Path) -> Counts:
    return run_reporting(
        lambda report: [*command, "--tool", BUILD / "bin" / "shader-opt", "--json", report],
        lambda report: (result["status"] for result in report),
    )


def execute(path: str, *arguments: str | Path) -> Counts:
    return run_on_tool(CONFORMANCE / "run", "--path", path, *arguments)


def execute_on_opengl(path: str, *arguments: str | Path, has_es: bool = False) -> Counts:
    # The README of the conformance runner has the fault of llvmpipe that this avoids, and says which driver has ES.
    driver = ["-u", "__EGL_VENDOR_LIBRARY_FILENAMES"] if has_es else []
    return run_on_tool("env", *driver, "GALLIUM_OVERRIDE_CPU_CAPS=avx", CONFORMANCE / "run", "--path", path, *arguments)


def sources(*patterns: str) -> list[str]:
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", *patterns]
    names = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout.split("\0")
    return [name for name in names if (ROOT / name).is_file()]


def lint() -> Counts:
    ruff, mypy = os.environ.get("RUFF", "ruff"), os.environ.get("MYPY", "mypy")
    # Tests need no annotations, but the conformance runner and its generator are programs.
    python = sources(
        "lib/*.py",
        "cmake/*.py",
        "tools/testing/update_checks.py",
        "utils/*.py",
        "test/conformance/judge/*.py",
        "test/conformance/generator/*.py",
        "test/properties/*.py",
    )
    commands: list[Command] = [
        ["clang-format-22", "--dry-run", "-Werror", *sources("*.c", "*.cpp", "*.h")],
        [ruff, "check", "--no-cache", *sources("*.py")],
        [ruff, "format", "--no-cache", "--diff", *sources("*.py")],
        [mypy, "--cache-dir", BUILD / "mypy", *python],
    ]
    built = {Path(entry["file"]).resolve() for entry in json.loads((BUILD / "compile_commands.json").read_text())}
    executor = CONFORMANCE / "executor"
    for name in sources("*.cpp"):
        if ROOT / name in built:
            commands.append(["clang-tidy-22", "--quiet", "-p", BUILD, name])
        elif (ROOT / name).is_relative_to(executor):
            commands.append(["clang-tidy-22", "--quiet", name, "--", "-std=c++17", "-I", executor])
    return run_each(commands)


def seeded() -> Counts:
    """Makes the generator's cases from their seeds, with the compilers that are installed, and runs them."""
    folder = BUILD / "cases" / "seeded"
    shutil.rmtree(folder, ignore_errors=True)
    generate: Command = [sys.executable, "-m", "generator", "--glslang=glslang", "--spirv-opt=spirv-opt"]
    commands = (
        [*generate, family, folder, f"--count={count}", f"--only={index}"]
        for family, count in SEEDED_CASES.items()
        for index in range(count)
    )
    if (made := run_each(commands, CONFORMANCE))["failed"]:
        return made
    runs = [execute("spirv", f"--tool-arg={level}", folder) for level in ("-O0", "-O2")]
    runs += [execute("spirv", "--validate", folder), execute("glsl-vulkan", folder), execute("opencl", folder)]
    return sum(runs, execute_on_opengl("glsl-opengl", folder))


SEEDED_CASES = {"structured": 100, "goto": 50, "reconvergence": 24, "loop_exits": 12}
# The generated cases test control flow, which is the same in every version of GLSL.
HANDWRITTEN = "--filter=^(?!generated/)"
# OpenGL 3.3 has no compute shaders, so what is expanded for it runs on Vulkan.
EXPANSIONS = "shader-inline,shader-legalize," + ",".join(
    f"shader-expand-{what}<target=glsl;env=opengl3.3>" for what in ("functions", "sampling")
)
QUICK: dict[str, Suite] = {
    "lit": lit,
    "unit": unit,
    "runner": runner,
    "spirv": partial(execute, "spirv"),
    "glsl-opengl": partial(execute_on_opengl, "glsl-opengl"),
}
SLOW: dict[str, Suite] = {
    "spirv-O0": partial(execute, "spirv", "--tool-arg=-O0"),
    "spirv-O2": partial(execute, "spirv", "--tool-arg=-O2"),
    "spirv-validated": partial(execute, "spirv", "--validate"),
    "spirv-linked": partial(execute, "spirv", "--link", "--validate"),
    "glsl-vulkan": partial(execute, "glsl-vulkan"),
    "glsl-opengl3.3": partial(execute_on_opengl, "glsl-opengl3", HANDWRITTEN),
    "glsl-es3.0": partial(execute_on_opengl, "glsl-es", "--env=gles3.0", HANDWRITTEN, has_es=True),
    "glsl-es3.1": partial(
        execute_on_opengl, "glsl-es", "--env=gles3.1", "--filter=^(d3d/(float|texture)|pitfalls|spirv)"
    ),
    "glsl-es3.2": partial(execute_on_opengl, "glsl-es", HANDWRITTEN),
    "expansions": partial(
        execute,
        "spirv",
        f"--tool-arg=-passes={EXPANSIONS}",
        "--allow-warning=has no fused multiply-add",
        "--filter=bit|pack|gather|compare|shadow|multiply-high|-functions|textures",
    ),
    "opencl": partial(execute, "opencl"),
    "seeded": seeded,
    "properties": partial(run_on_tool, sys.executable, ROOT / "test" / "properties" / "check.py"),
}
KERNELS = partial(run_on_tool, sys.executable, ROOT / "test" / "properties" / "check_maxwell.py")
SUITES: dict[str, Suite] = {**QUICK, **SLOW, "lint": lint, "maxwell-kernels": KERNELS}
GROUPS = {"quick": [*QUICK], "all": [*QUICK, *SLOW]}


def describe(counts: Counts) -> str:
    return f"{counts['passed']} passed, {counts['failed']} failed"


def main() -> int:
    parser = argparse.ArgumentParser(prog="utils/test", description="Builds the project and runs its tests.")
    choices = f"quick (the default: {', '.join(QUICK)}); all (also {', '.join(SLOW)}); lint; maxwell-kernels"
    parser.add_argument("suites", nargs="*", default=["quick"], help=choices)
    names = dict.fromkeys(name for each in parser.parse_args().suites for name in GROUPS.get(each, [each]))
    if unknown := [name for name in names if name not in SUITES]:
        parser.error(f"there is no suite '{unknown[0]}'")

    total: Counts = Counter()
    summary = []
    for name in names:
        print(f"== {name}", flush=True)
        start = time.monotonic()
        counts = SUITES[name]()
        summary.append(f"{name}: {describe(counts)}, {counts['skipped']} skipped, {time.monotonic() - start:.0f} s")
        total += counts
    print("", *summary, describe(total), sep="\n")
    return 1 if total["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
