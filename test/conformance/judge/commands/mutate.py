"""Feeds damaged copies of corpus files and case blobs to the translator. It must refuse them or write valid output."""

import argparse
import tempfile
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

from ..case import CASES, find_tests, load_test
from ..corpus import read_manifest
from ..failure import Cause, Failure, SetupError
from ..mutation import mutate
from ..report import finish, print_table, write_json
from ..translator import Translator
from ..verdicts import STATUSES, VALID, Verdict, count_statuses, print_grouped
from . import common


@dataclass(frozen=True)
class Original:
    name: str
    file: Path
    arguments: list[str]


def main() -> int:
    parser = common.argument_parser(__doc__, seconds=10, megabytes=1024)
    add = parser.add_argument
    add("--count", type=int, default=250, metavar="N", help="mutants for each format (default: 250)")
    add("--seed", type=int, default=0, metavar="N")
    add("--manifest", type=Path, metavar="FILE", help="also damage the files of this corpus")
    add("--cases", type=Path, default=CASES, metavar="FOLDER")
    add("--keep", type=Path, metavar="FOLDER", help="gets the mutants that fail (default: a new temporary folder)")
    return common.reporting_setup_errors(_mutate_all, parser.parse_args())


def _mutate_all(options: argparse.Namespace) -> int:
    translator = common.translator_from(options)
    originals = _find_originals(options)
    if not originals:
        raise SetupError("no file is selected")
    for input_format, files in originals.items():
        if all(_is_refused(original, translator) for original in files):
            raise SetupError(
                f"the translator refuses every undamaged {input_format} file, so mutants would show nothing"
            )
    folder = (options.keep or Path(tempfile.mkdtemp(prefix="mutants-"))).resolve()
    folder.mkdir(parents=True, exist_ok=True)

    def judge(task: tuple[str, int]) -> Verdict:
        input_format, number = task
        file = folder / f"{input_format}-{options.seed}-{number}.bin"
        return _judge(file, input_format, originals[input_format], translator)

    tasks = [(input_format, number) for input_format in sorted(originals) for number in range(options.count)]
    print(f"{len(tasks)} mutants on path {options.path}, seed {options.seed}\n", flush=True)
    verdicts = list(common.in_parallel(judge, tasks, options.jobs))
    write_json(options.json, verdicts)

    failures = [verdict for verdict in verdicts if _has_failed(verdict)]
    if not failures and not options.keep:
        folder.rmdir()
    print_grouped(failures)
    rows = [(name, *count_statuses([each for each in verdicts if each.format == name])) for name in sorted(originals)]
    print_table([("format", *STATUSES), *rows], text_columns=1)
    return finish(len(verdicts) - len(failures), len(failures))


def _find_originals(options: argparse.Namespace) -> dict[str, list[Original]]:
    by_format = defaultdict(list)
    for entry in read_manifest(options.manifest) if options.manifest else []:
        if common.is_selected(options, entry.name, entry.format):
            by_format[entry.format].append(Original(entry.name, entry.file, []))
    for name in find_tests([options.cases]):
        if common.is_selected(options, str(name), name.format):
            with suppress(Failure):
                for shader in load_test(name).shaders:
                    by_format[name.format].append(Original(f"{name} {shader.stage}", shader.file, shader.arguments))
    return by_format


def _is_refused(original: Original, translator: Translator) -> bool:
    with common.open_workbench(translator) as workbench:
        try:
            workbench.translate(original.file, "output", original.arguments)
        except Failure as failure:
            return failure.cause == Cause.REFUSED
    return False


def _judge(file: Path, input_format: str, originals: list[Original], translator: Translator) -> Verdict:
    """The mutant depends only on `file`'s name and on the originals. `file` stays if the translator fails."""
    random = Random(file.name)
    original = random.choice(originals)
    mutant, damage = mutate(original.file.read_bytes(), random)
    file.write_bytes(mutant)

    verdict = Verdict(f"{original.name} ({damage})", input_format)
    with common.open_workbench(translator) as workbench:
        try:
            workbench.translate(file, "output", original.arguments)
        except Failure as failure:
            verdict.record(failure, workbench.commands)
    if not _has_failed(verdict):
        file.unlink()
    return verdict


def _has_failed(verdict: Verdict) -> bool:
    return verdict.status not in (VALID, Cause.REFUSED)
