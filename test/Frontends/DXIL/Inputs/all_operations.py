"""Writes shaders that call every overload of every operation: all_operations.py Operations.def FOLDER

FOLDER gets <stage>.ll for each stage, with the operations that the stage is the first to have, and refused/<name>.ll
for each operation that has no lowering.
"""

import re
import sys
from pathlib import Path

from complete import complete

TYPES = {"v": "void", "b": "i1", "c": "i8", "s": "i16", "i": "i32", "l": "i64", "k": "i32"}
TYPES |= {"h": "half", "f": "float", "d": "double", "O": "%Handle"}
# One more element than a target's vectors have.
VECTOR_WIDTH = 5
BITS = {"h": 16, "s": 16, "f": 32, "i": 32, "d": 64, "l": 64}
NATIVE_16_BIT = "i32 0, i64 8388608"
GROUP = "!{i32 4, i32 2, i32 1}"
RAY_SIZES = "i32 6, i32 8, i32 7, i32 8"

# The stages, with the sets of the table that have them, their profile, their signatures and their properties.
STAGES = {
    "comp": ("All Groups", "cs", "null", f"i32 4, {GROUP}"),
    "vert": ("Vertex Raster", "vs", "!{!1, !1, null}", ""),
    "frag": ("Pixel", "ps", "!{!{!2, !3}, null, null}", ""),
    "geom": ("Geometry", "gs", "null", "i32 1, !{i32 1, i32 4, i32 1, i32 1, i32 2}"),
    "tesc": ("Hull", "hs", "!{!1, !1, !1}", "i32 3, !{ptr @main, i32 3, i32 3, i32 2, i32 1, i32 3, float 64.0}"),
    "tese": ("Domain", "ds", "null", "i32 2, !{i32 2, i32 3}"),
    "mesh": ("Mesh", "ms", "!{null, !1, !1}", f"i32 9, !{{{GROUP}, i32 3, i32 3, i32 2, i32 8}}"),
    "task": ("Amplification", "as", "null", f"i32 10, !{{{GROUP}, i32 8}}"),
    "rgen": ("RayGeneration", "lib", "null", "i32 8, i32 7"),
    "rchit": ("ClosestHit Hits Tracers Rays", "lib", "null", f"i32 8, i32 10, {RAY_SIZES}"),
    "rahit": ("AnyHit", "lib", "null", f"i32 8, i32 9, {RAY_SIZES}"),
    "rint": ("Intersection", "lib", "null", "i32 8, i32 8"),
}
SIGNATURE = """
!1 = !{!2}
!2 = !{i32 0, !"A", i8 9, i8 0, !{i32 0, i32 1}, i8 2, i32 2, i8 1, i32 0, i8 0, null}
!3 = !{i32 1, !"B", i8 9, i8 0, !{i32 0}, i8 1, i32 1, i8 1, i32 2, i8 0, null}
"""
# What only makes sense together with others has tests of its own.
SKIPPED = ("CreateHandle", "AnnotateHandle", "WriteSamplerFeedback")
# The register of common.ll that an operation takes, by the first pattern that matches its name and overload.
REGISTERS = {
    r"CBuffer.*": "b0",
    r".*TraceRay.*": "t3",
    r"Texture2DMS.*": "t2",
    r"TextureStoreSample.*": "u5",
    r"TextureStore\.[si]": "u3",
    r"TextureStore.*": "u2",
    r"Raw.*|Atomic.*|Barrier.*": "u0",
    r"Buffer.*": "u1",
    r"(?!TextureGatherCmp).*\.[sil]": "t1",
    r".*": "t0",
}


def vector_of(element: str) -> str:
    return f"<{VECTOR_WIDTH} x {element}>"


class Shader:
    def __init__(self) -> None:
        self.lines = ["%data = alloca [2 x i32]"]

    def add(self, instruction: str) -> str:
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name} = {instruction}")
        return name

    def handle(self, register: str) -> str:
        kind, number = "tubs".index(register[0]), register[1:]
        return self.add(f"call %Handle @dx.op.createHandle(i32 57, i8 {kind}, i32 {number}, i32 {number}, i1 false)")

    def operands(self, name: str, letters: str, types: dict[str, str]) -> list[str]:
        registers = [next(each for pattern, each in REGISTERS.items() if re.fullmatch(pattern, name)), "s0"]
        result = []
        for position, letter in enumerate(letters):
            if letter == "H":
                result.append(f"%Handle {self.handle(registers.pop(0))}")
            elif letter == "p":
                result.append("ptr %data")
            elif name.startswith("HitObjectFromRayQuery"):
                query = self.add("call i32 @dx.op.allocateRayQuery(i32 178, i32 0)")
                result.append(f"i32 {query}")
            elif letter == "O":
                made = self.add("call %Handle @dx.op.hitObject_MakeNop(i32 266)")
                result.append(f"%Handle {made}")
            elif letter == "k":
                # Masks, flags and the element that is read at vertices must not be 0.
                is_set = re.match(r".*Buffer(Store|Update)|Barrier", name) or ("AtVertex" in name and position == 0)
                result.append(f"i32 {int(bool(is_set))}")
            else:
                result.append(f"{types[letter]} {self.load(types[letter])}")
        return result

    def load(self, spelling: str) -> str:
        if not spelling.startswith("<"):
            return self.add(f"load {spelling}, ptr @in")
        element = spelling[1:-1].split()[-1]
        return self.add(f"insertelement {spelling} zeroinitializer, {element} {self.load(element)}, i32 1")

    def call(self, number: str, name: str, overload: str, signature: str, on_vectors: bool) -> None:
        types = TYPES | {"V": vector_of(TYPES[overload])}
        types["o"] = types["V" if on_vectors else overload]
        result, letters = signature.split(":")
        if result == "R":
            result = "{ooooi}"
        elif result == "C":
            result = "{" + "o" * (128 // BITS[overload]) + "}"
        members = [types.get(letter, "ptr addrspace(3)") for letter in result.strip("{}")]
        if on_vectors and result in ("b", "i"):
            members = [vector_of(members[0])]
        spelling = "{" + ", ".join(members) + "}" if len(members) > 1 else members[0]
        operands = ", ".join([f"i32 {number}", *self.operands(f"{name}.{overload}", letters, types)])
        call = f"call {spelling} @dx.op.{name}.{'v' * on_vectors}{overload}({operands})"
        if result == "v":
            self.emit_maybe(call, name)
            return
        values = [self.add(call)]
        if result == "p":
            members, values = ["i32"], [self.add(f"load i32, {spelling} {values[0]}")]
        elif len(members) > 1:
            values = [self.add(f"extractvalue {spelling} {values[0]}, {n}") for n in range(len(members))]
        for member, value in zip(members, values, strict=True):
            self.keep(member, value)

    def emit_maybe(self, call: str, name: str) -> None:
        """Only the end of a hit needs the branch, but all that gives no value gets one."""
        label = f"{name}{len(self.lines)}"
        condition = self.add("load i1, ptr getelementptr ([4 x i64], ptr @in, i32 0, i32 1)")
        self.lines += [f"br i1 {condition}, label %{label}, label %{label}.end", f"{label}:", call]
        self.lines += [f"br label %{label}.end", f"{label}.end:"]

    def keep(self, member: str, value: str) -> None:
        if member == "%Handle":
            member, value = "i1", self.add(f"call i1 @dx.op.hitObject_StateScalar.i1(i32 270, %Handle {value})")
        elif member.startswith("<"):
            member, value = member[1:-1].split()[-1], self.add(f"extractelement {member} {value}, i32 1")
        if member in ("i1", "i8"):
            member, value = "i32", self.add(f"zext {member} {value} to i32")
        data = ", ".join([f"{member} {value}"] * 4)
        address = f"%Handle {self.handle('u0')}, i32 {8 * len(self.lines)}, i32 0"
        self.lines.append(f"call void @dx.op.keep.{member}(i32 69, {address}, {data}, i8 1)")

    def text(self, stage: str) -> str:
        _, profile, signatures, properties = STAGES[stage]
        parameters = "ptr %payload, ptr %attributes" if "hit" in stage else ""
        # Without this, the optimizer would know what @in holds.
        start = Shader()
        row = start.add(f"call {{i64, i64}} @dx.op.row(i32 59, %Handle {start.handle('b0')}, i32 0)")
        start.lines.append(f"store {{i64, i64}} {row}, ptr @in")
        body = "\n".join([line.replace("%v", "%s") for line in start.lines[1:]] + self.lines)
        properties = ", ".join(filter(None, [NATIVE_16_BIT, properties]))
        entry = f'!0 = !{{ptr @main, !"main", {signatures}, null, !{{{properties}}}}}'
        return complete(
            f"define void @main({parameters}) {{\n{body}\nret void\n}}\n{entry}{SIGNATURE}", f"{profile}_6_9"
        )


def main(table: str, folder: str) -> None:
    shaders = {stage: Shader() for stage in STAGES}
    Path(folder, "refused").mkdir(parents=True, exist_ok=True)
    pattern = r'^DXIL_OP\( *(\d+), (\w+), *"(\w*)(<?)", "(.*)", ([\w |]+),'
    for number, name, overloads, vectors, signature, sets in re.findall(pattern, Path(table).read_text(), re.MULTILINE):
        if not signature:
            Path(folder, "refused", f"{name}.ll").write_text(complete(f"call void @dx.op.it(i32 {number})"))
        elif not name.startswith(SKIPPED):
            stage = next(each for each, (own, *_) in STAGES.items() if sets.split(" | ")[0] in own.split())
            for overload in overloads or "i":
                for on_vectors in (False, True) if vectors else (False,):
                    shaders[stage].call(number, name, overload, signature, on_vectors)
    for stage, shader in shaders.items():
        Path(folder, f"{stage}.ll").write_text(shader.text(stage))


if __name__ == "__main__":
    main(*sys.argv[1:])
