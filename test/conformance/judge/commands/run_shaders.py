"""Runs translated SPIR-V modules and prints buffers. test/Execution/README.md has the job's format."""

import argparse
import json
import struct
from contextlib import closing
from pathlib import Path

from ..binding import DEFAULT_SAMPLER, Binding, Element
from ..device import Device
from ..failure import Failure, SetupError
from ..plan import Job, RunPlan, shader_entry
from ..reflection import BUFFER_DESCRIPTORS, Slot, read_reflection
from ..resources import Buffer, Sampler, Texture, parse_sampler, parse_texture
from ..schema import Json, check_keys
from . import common

_PUSH_CONSTANT_BYTES = 256
_SECONDS = 60
_TABLES = ("generation", "miss", "hit", "callable")
_ROLES = ("shader", "closest_hit", "any_hit", "intersection")
_INSTANCE_DEFAULTS = {"id": 0, "hit_group": 0, "opaque": True, "rows": [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0]]}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--main", action="store_true", help="every entry point is called main, as glslang writes it")
    parser.add_argument("job", type=Path)
    parser.add_argument("modules", type=Path, nargs="+", help="each has its reflection in <module>.json")
    return common.reporting_setup_errors(_run, parser.parse_args())


def _run(options: argparse.Namespace) -> int:
    spec = json.loads(options.job.read_text())
    try:
        job = _plan(spec, options.modules, options.main)
        with closing(Device("vulkan", _SECONDS)) as device:
            [buffers] = device.execute(job)
    except (Failure, ValueError) as error:
        raise SetupError(str(error)) from error
    for name in spec["print"]:
        print(f"{name}:", *memoryview(buffers[name]).cast("I"))
    return 0


def _plan(spec: Json, modules: list[Path], entries_are_main: bool) -> Job:
    check_keys(spec, {"resources", "slots", "root", "rays", "print", *_TABLES}, "the job")
    resources = _Resources(spec["resources"])
    shaders: dict[str, Json] = {}
    slots: dict[tuple[int, int], Slot] = {}
    for module in modules:
        reflection = read_reflection(Path(f"{module}.json"))
        for name, stage in (reflection.entry_points or {reflection.entry: reflection.stage}).items():
            shaders[name] = shader_entry(stage, "main" if entries_are_main else name, module)
        for slot in reflection.slots:
            known = slots.setdefault((slot.set, slot.binding), slot)
            if (known.name, known.descriptor) != (slot.name, slot.descriptor):
                raise ValueError(f"{known.name} and {slot.name} have one binding")
    bindings = [resources.bind(slot, spec["slots"].get(slot.name)) for slot in slots.values()]
    groups = [(table, group) for table in _TABLES for group in spec.get(table, [])]

    job = Job()
    pipeline = job.add_pipeline(
        list(shaders.values()),
        bindings,
        ray_groups=[_ray_group(table, group, list(shaders)) for table, group in groups],
        push_constant_size=_PUSH_CONSTANT_BYTES,
    )
    resources.plan.add_pass(
        pipeline,
        bindings,
        (spec.get("rays", 1), 1, 1),
        push_constants=_arguments(spec.get("root", [])),
        records=[_arguments(group.get("record", [])) for _, group in groups],
    )
    resources.plan.read = spec["print"]
    job.runs = [resources.plan]
    return job


class _Resources:
    def __init__(self, specs: Json) -> None:
        self.plan = RunPlan()
        self._samplers: dict[str, Sampler] = {}
        for name, spec in specs.items():
            if "sampler" in spec:
                self._samplers[name] = parse_sampler({"address": spec["sampler"]})
            elif "scene" in spec:
                self.plan.scenes[name] = [_INSTANCE_DEFAULTS | instance for instance in spec["scene"]]
            elif "texels" in spec:
                row = {"type": "2d", "format": "r32f", "size": [len(spec["texels"]), 1], "f32": spec["texels"]}
                self.plan.resources[name] = parse_texture(row, Path())
            else:
                words = [*spec.get("words", []), *[0] * spec.get("zeros", 0)]
                self.plan.resources[name] = Buffer(b"".join(map(_word, words)))

    def bind(self, slot: Slot, names: list[str | None] | None) -> Binding:
        if not names:
            raise ValueError(f"the job has nothing for {slot.name}")
        elements = [self._element(slot.descriptor, name) if name else Element(None, DEFAULT_SAMPLER) for name in names]
        return Binding(slot.set, slot.binding, slot.descriptor, elements)

    def _element(self, descriptor: str, name: str) -> Element:
        """A heap is one array for each kind of descriptor, which has null in place of the other kinds."""
        if name not in self._samplers.keys() | self.plan.scenes.keys() | self.plan.resources.keys():
            raise ValueError(f"the job has no resource '{name}'")
        if descriptor == "sampler":
            return Element(None, self._samplers.get(name, DEFAULT_SAMPLER))
        if descriptor == "acceleration_structure":
            return Element(name if name in self.plan.scenes else None)
        wanted = Buffer if descriptor in BUFFER_DESCRIPTORS else Texture
        return Element(name if isinstance(self.plan.resources.get(name), wanted) else None)


def _ray_group(table: str, group: Json, shaders: list[str]) -> Json:
    if missing := [group[role] for role in _ROLES if role in group and group[role] not in shaders]:
        raise ValueError(f"no module has the shader '{missing[0]}'")
    return {"table": table, **{role: shaders.index(group[role]) if role in group else None for role in _ROLES}}


def _arguments(words: list[float | str]) -> list[Json]:
    return [
        {"bytes": "", "address_of": word} if isinstance(word, str) else {"bytes": _word(word).hex(), "address_of": ""}
        for word in words
    ]


def _word(number: float) -> bytes:
    return struct.pack("<I", number % 2**32) if isinstance(number, int) else struct.pack("<f", number)
