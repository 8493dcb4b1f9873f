"""Does what a host must do for OpenGL ES and for OpenGL before 4.5, and tells which tests those cannot express."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from .binding import Binder
from .case import Shader, Test
from .data import read_bytes
from .draw import Draw
from .failure import Cause, Failure
from .paths import OutputPath
from .resources import Buffer
from .translator import Translation, Workbench

_GUESS = "name the one that you bind with --image-format"
# The translator must do without these.
_EXPANDED = ("dynamic_indexing", "precise", "query_levels", "query_samples")
_LACKING = re.compile(r": \S+ lacks (.*), which the shader needs; use --")


def reason_to_skip(test: Test, env: str) -> str | None:
    if reason := test.inapplicable.get(env) or test.inapplicable.get("glsl-opengl"):
        return f"inapplicable: {reason}"
    if any(isinstance(run.work, Draw) and run.work.first_instance for run in test.runs):
        return "the version's draws have no first instance"
    if any(each.startswith(("--flip-y", "--depth-range")) for shader in test.shaders for each in shader.arguments):
        return "the case chooses its own clip space"
    return None


def excuse(failure: Failure, path: OutputPath) -> str | None:
    """A refusal or a warning is no failure if it names what the version lacks."""
    if not path.is_reduced:
        return None
    if failure.cause == Cause.WARNED and "only a geometry shader choose the layer" in failure.message:
        return "the version lacks output_layer"
    found = failure.cause == Cause.REFUSED and _LACKING.search(failure.message)
    lacking = [each for each in found[1].split(", ") if each not in _EXPANDED] if found else []
    return f"the version lacks {lacking[0]}" if lacking else None


def adapt(test: Test) -> Test:
    """Flips y in the last stage before the rasterizer, in place of clip control."""
    last = [each for each in test.shaders if each.stage not in ("pixel", "compute")][-1:]
    shaders = [
        replace(each, arguments=[*each.arguments, "--flip-y"]) if each in last else each for each in test.shaders
    ]
    return replace(test, shaders=shaders)


def with_last_vertex_provoking(draw: Draw) -> Draw:
    """OpenGL ES takes flat values from the last vertex of a triangle, so indices move the first one there."""
    indices = list(memoryview(draw.indices.content).cast("I")) if draw.indices else list(range(draw.vertices))
    if draw.topology == "triangle_list":
        order = [first + step for first in range(0, draw.vertices - 2, 3) for step in (1, 2, 0)]
    elif draw.topology == "triangle_strip":
        order = [first + step for first in range(draw.vertices - 2) for step in ((2, 1, 0) if first % 2 else (1, 2, 0))]
    else:
        return draw
    content = read_bytes({"u32": [indices[position] for position in order]}, Path())
    return replace(draw, topology="triangle_list", vertices=len(order), indices=Buffer(content))


def translate_stages(test: Test, workbench: Workbench) -> list[Translation]:
    """The stage before a pixel shader is told of it only if that interpolates in an unusual way."""
    translations: list[Translation] = []
    following: list[str] = []
    for shader in reversed(test.shaders):
        is_told = any(each.startswith("--next=") for each in shader.arguments)
        arguments = shader.arguments if is_told else [*shader.arguments, *following]
        translations.insert(0, _translate(test, replace(shader, arguments=arguments), workbench))
        following = [] if translations[0].reflection.interpolates_plainly else [f"--next={shader.file}"]
    return translations


def _translate(test: Test, shader: Shader, workbench: Workbench) -> Translation:
    return with_image_formats(
        test, lambda more: [workbench.translate(shader.file, shader.stage, [*shader.arguments, *more])]
    )[0]


def with_image_formats(test: Test, translate: Callable[[list[str]], list[Translation]]) -> list[Translation]:
    """Translates again, with further arguments, if the translator has had to guess the format of an image."""
    first = translate([])
    if not any(_GUESS in warning for each in first for warning in each.warnings):
        return first
    binder = Binder(test.runs[0].resources, test.renames, "opengl")
    second = translate([f"--image-format={rule}" for each in first for rule in binder.image_formats(each.reflection)])
    # A guess remains for an image that the case leaves unbound.
    return [replace(each, warnings=[text for text in each.warnings if _GUESS not in text]) for each in second]
