"""What each family's case number `index` of `count` is, and which variants it gets."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import TypeVar

from . import dxbc_writer, dxil_model, dxil_text, gotos, lower, reconvergence, scale, source, structured
from . import tree as t
from .case_folder import CaseFolder
from .compilers import Absent, Compilers
from .evaluate import Data, Result, evaluate

MIN_COVERAGE = 0.93
MAX_ITERATIONS = 4000
"""Lavapipe cuts a shader off after 65535 loop iterations, and a structurizer may add loops of its own."""
_ATTEMPTS = 500

SCALE_SIZES = {"1k": 1_000, "10k": 10_000, "100k": 100_000}
SCALE_CASES = [(shape, size) for size in SCALE_SIZES for shape in scale.SHAPES]

P = TypeVar("P", t.Program, t.Graph)


@dataclass(frozen=True)
class Job:
    out: Path
    prefix: str
    seed: str
    index: int
    count: int
    compilers: Compilers
    excluded: set[tuple[str, str]]

    def random(self, family: str) -> Random:
        return Random(f"{self.seed}/{family}/{self.index}")

    def size(self, least: int, most: int) -> int:
        """Grows with the index; most cases are small."""
        share = math.pow(self.index / max(1, self.count - 1), 1.5)
        return round(least * math.pow(most / least, share))

    def pick(self, names: list[str]) -> str:
        return names[self.index % len(names)]

    def folder(self, name: str, data: Data, result: Result) -> CaseFolder:
        return CaseFolder(self.out / f"{self.prefix}{name}", self.excluded, data, result)


def _data(random: Random, invocations: int) -> Data:
    words = [random.getrandbits(32) for _ in range(t.UNIFORM_WORDS + invocations * t.INPUT_WORDS)]
    return Data(words[: t.UNIFORM_WORDS], words[t.UNIFORM_WORDS :])


def _well_covered(random: Random, build: Callable[[], P | None]) -> tuple[P, Data, Result]:
    for _ in range(_ATTEMPTS):
        if program := build():
            data = _data(random, program.group_size * program.groups)
            result = evaluate(program, data)
            if result.coverage >= MIN_COVERAGE and result.iterations <= MAX_ITERATIONS:
                return program, data, result
    raise RuntimeError("no program of this size is covered well enough by its inputs")


def structured_case(job: Job) -> Result:
    random, tools = job.random("structured"), job.compilers
    style = job.pick(list(structured.STYLES))
    dialect = t.Dialect.LEGACY if job.index % 2 else t.Dialect.MODERN
    size = job.size(3, 80)
    program, data, result = _well_covered(
        random, lambda: structured.build(random, size, structured.STYLES[style], dialect)
    )
    folder = job.folder(f"structured_{job.index:03}_{style}", data, result)
    hlsl = folder.source("cs.hlsl", source.hlsl(program))
    glsl = folder.source("cs.comp", source.glsl(program))
    folder.variant("dxil", lambda: tools.dxil(hlsl, "-T", "cs_6_6" if job.index % 5 == 4 else "cs_6_0", "-O3"))
    if job.index % 3 == 0:
        folder.variant("dxil-Od", lambda: tools.dxil(hlsl, "-T", "cs_6_0", "-Od"))
    if dialect is t.Dialect.LEGACY:
        folder.variant("dxbc", lambda: tools.dxbc(hlsl))
    folder.variant("dxbc-direct", lambda: dxbc_writer.write(program))
    if job.index % 4 < 2:
        folder.variant("spirv", lambda: tools.spirv(glsl))
    else:
        folder.variant("spirv-opt", lambda: tools.optimised_spirv(tools.spirv(glsl)))
    folder.variant("maxwell", lambda: tools.maxwell(glsl))
    about = f"Random structured program of about {size} constructs, style {style}."
    folder.finish(about, (program.group_size, program.groups))
    return result


def goto_case(job: Job) -> Result:
    random = job.random("goto")
    name = job.pick(list(gotos.SHAPES))
    shape = gotos.SHAPES[name]

    def build() -> t.Graph | None:
        graph = gotos.build(random, job.size(7, 140), shape)
        return graph if gotos.is_reducible(graph) != shape.side_entries else None

    graph, data, result = _well_covered(random, build)
    folder = job.folder(f"goto_{job.index:03}_{name}{'_irreducible' * shape.side_entries}", data, result)
    text = dxil_text.write(graph)
    if not folder.variant("dxil", lambda: job.compilers.assembled_dxil(text)):
        folder.variant("dxil-text", text.encode)
    about = f"Random goto graph of {len(graph.blocks)} blocks, shape {name}."
    folder.finish(about, (graph.group_size, graph.groups))
    return result


def wave_case(family: str, motifs: list[str], job: Job) -> Result:
    random, tools = job.random(family), job.compilers
    motif = job.pick(motifs)
    nested = 2 * (job.index // len(motifs))
    program, data, result = _well_covered(random, lambda: reconvergence.build(random, motif, nested))
    size = (program.group_size, program.groups)
    folder = job.folder(f"{family}_{job.index:03}_{motif}", data, result)
    hlsl = folder.source("cs.hlsl", source.hlsl(program))

    def add(name: str, level: str) -> None:
        if not (blob := folder.variant(name, lambda: tools.dxil(hlsl, "-T", "cs_6_0", level))):
            return
        try:
            if dxil_model.run(tools.dxil_listing(blob), *size, data) != result.outputs:
                folder.drop(name, "the DXIL does not reconverge as the source does")
        except dxil_model.Unsupported as error:
            folder.drop(name, f"the model does not know {error}")
        except Absent:
            pass  # The blob is from an earlier run, which checked it.

    add("dxil", "-O3")
    add("dxil-Od", "-Od")
    glsl = folder.source("cs.comp", source.glsl(program))
    folder.variant("spirv", lambda: tools.spirv(glsl))
    folder.finish(f"Wave operations: {motif} with {nested} nested motifs.", size, requires=["wave"])
    return result


def scale_case(job: Job) -> Result:
    random = job.random("scale")
    name, size = SCALE_CASES[job.index]
    shape = scale.SHAPES[name]
    program = scale.build(random, shape, SCALE_SIZES[size])
    data = _data(random, program.group_size * program.groups)
    result = evaluate(program, data)
    folder = job.folder(f"{name}_{size}", data, result)
    text = dxil_text.write(lower.to_graph(program))
    about = f"Scale: {shape.about}. {dxil_text.count_instructions(text)} DXIL instructions."
    folder.variant("dxil", lambda: job.compilers.assembled_dxil(text))
    if shape.has_dxbc:
        folder.variant("dxbc", lambda: dxbc_writer.write(program))
        about += f" {dxbc_writer.count_instructions(program)} DXBC instructions."
    folder.finish(about, (program.group_size, program.groups))
    return result


FAMILIES: dict[str, Callable[[Job], Result]] = {
    "structured": structured_case,
    "goto": goto_case,
    "reconvergence": partial(wave_case, "reconvergence", list(reconvergence.MOTIFS)),
    "loop_exits": partial(wave_case, "loop_exits", list(reconvergence.EXIT_MOTIFS)),
    "scale": scale_case,
}
