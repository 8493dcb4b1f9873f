"""Translates every file of a corpus, validates the output, and compares its size with the peers'."""

import argparse
import re
from collections import defaultdict
from contextlib import closing, nullcontext
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from ..corpus import CorpusFile, read_manifest
from ..device import Device
from ..failure import Cause, Failure, SetupError
from ..plan import Job, shader_entry
from ..report import finish, print_table, write_json
from ..spirv import count_instructions
from ..translator import Translation, Translator
from ..verdicts import STATUSES, VALID, Verdict, count_statuses, print_grouped
from . import common

_MISSING_EXTENSION = re.compile(r"extension `\w+' unsupported")


@dataclass
class Result(Verdict):
    tier: str = ""
    instructions: int | None = None
    best_peer: int | None = None


def main() -> int:
    parser = common.argument_parser(__doc__, seconds=60)
    parser.add_argument("--manifest", type=Path, required=True, metavar="FILE", help="lists the corpus")
    parser.add_argument("--tier", type=common.comma_list, metavar="LIST", help="only these tiers")
    return common.reporting_setup_errors(_sweep, parser.parse_args())


def _sweep(options: argparse.Namespace) -> int:
    translator = common.translator_from(options)
    entries = [
        entry
        for entry in read_manifest(options.manifest)
        if common.is_selected(options, entry.name, entry.format) and entry.tier in (options.tier or [entry.tier])
    ]
    if not entries:
        raise SetupError("no file is selected")

    on_opengl = translator.path.api == "opengl"
    with closing(Device("opengl", options.timeout)) if on_opengl else nullcontext() as device:
        print(f"{len(entries)} files on path {options.path}{f', {device.name}' if device else ''}\n", flush=True)
        results = list(common.in_parallel(lambda entry: _judge(entry, translator, device), entries, options.jobs))
    write_json(options.json, results)

    failures = [result for result in results if result.status != VALID]
    print_grouped(failures)
    _print_summary(results)
    return finish(len(results) - len(failures), len(failures))


def _judge(entry: CorpusFile, translator: Translator, device: Device | None) -> Result:
    result = Result(entry.name, entry.format, tier=entry.tier, best_peer=entry.best_peer)
    with common.open_workbench(translator) as workbench:
        try:
            translation = workbench.translate(entry.file, "output", [])
            # GLSL holds one shader, so what comes of a library has that shader's stage.
            unwrapped = entry.stage == "library" and translator.path.target == "glsl"
            if translation.reflection.stage != entry.stage and not unwrapped:
                raise Failure(
                    Cause.BAD_REFLECTION, f"a {entry.stage} shader has the stage '{translation.reflection.stage}'"
                )
            if device:
                _compile_on(device, translation, translator.path.context)
            if translator.path.target == "spirv":
                result.instructions = count_instructions(translation.output.read_bytes())
        except Failure as failure:
            result.record(failure, workbench.commands)
    return result


def _compile_on(device: Device, translation: Translation, context: str) -> None:
    job = Job()
    job.add_pipeline([shader_entry(translation.reflection.stage, "main", translation.loadable)], [], context=context)
    try:
        device.execute(job)
    except Failure as failure:
        if _MISSING_EXTENSION.search(failure.message):
            return  # glslang has accepted it, and other drivers have the extension.
        raise Failure(Cause.INVALID, f"driver: {failure.message}") from failure


def _print_summary(results: list[Result]) -> None:
    groups = defaultdict(list)
    for result in results:
        groups[result.format, result.tier].append(result)
    rows = [(*key, *count_statuses(group), *_size(group)) for key, group in sorted(groups.items())]
    heading = ("format", "tier", *STATUSES, "size / best peer", "compared")
    print_table([heading, *rows, ("all", "", *count_statuses(results), *_size(results))], text_columns=2)


def _size(results: list[Result]) -> tuple[str, int]:
    """The geometric mean of the ratio of instruction counts, and how many files have one."""
    ratios = [each.instructions / each.best_peer for each in results if each.instructions and each.best_peer]
    return f"{geometric_mean(ratios):.3f}" if ratios else "-", len(ratios)
