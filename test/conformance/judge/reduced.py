"""Does what a host must do for OpenGL ES and for OpenGL before 4.5, and tells which tests those cannot express."""

import re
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

_LACKING = re.compile(r": \S+ lacks (.*), which the shader needs; use --")


def reason_to_skip(test: Test) -> str | None:
    if any(isinstance(run.work, Draw) and run.work.first_instance for run in test.runs):
        return "the version's draws have no first instance"
    if any(each.startswith(("--flip-y", "--depth-range")) for shader in test.shaders for each in shader.arguments):
        return "the case chooses its own clip space"
    return None


def excuse(failure: Failure, path: OutputPath) -> str | None:
    """A refusal is no failure if it names what the version lacks, and where to get that."""
    if not path.is_reduced:
        return None
    if failure.cause == Cause.WARNED and "only a geometry shader choose the layer" in failure.message:
        return "the version lacks output_layer"
    found = failure.cause == Cause.REFUSED and _LACKING.search(failure.message)
    return f"the version lacks {found[1].split(', ')[0]}" if found else None


def with_flipped_y(test: Test) -> Test:
    """That takes the place of clip control."""
    shaders = [replace(each, arguments=[*each.arguments, "--flip-y"]) for each in test.shaders]
    return test if shaders[0].stage == "compute" else replace(test, shaders=shaders)


def with_last_vertex_provoking(draw: Draw) -> Draw:
    """OpenGL ES takes flat values from the last vertex of a triangle, so indices move the first one there."""
    if draw.topology != "triangle_list":
        return draw
    given = draw.indices.content if draw.indices else read_bytes({"u32": list(range(draw.vertices))}, Path())
    triangles = (given[start : start + 12] for start in range(0, len(given), 12))
    return replace(draw, indices=Buffer(b"".join(each[4:] + each[:4] for each in triangles)))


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
    """Translates again if the translator has had to guess the format of an image."""
    first = workbench.translate(shader.file, shader.stage, shader.arguments)
    if not any("--image-format" in warning for warning in first.warnings):
        return first
    formats = Binder(test.runs[0].resources, test.renames, "opengl").image_formats(first.reflection)
    arguments = [*shader.arguments, *(f"--image-format={each}" for each in formats)]
    second = workbench.translate(shader.file, shader.stage, arguments)
    # A guess remains for an image that the case leaves unbound.
    return replace(second, warnings=[warning for warning in second.warnings if "--image-format" not in warning])
