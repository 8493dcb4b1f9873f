"""Prints a large but ordinary compute shader as shader IR: large.py SHAPE COUNT."""

import sys
from collections.abc import Callable, Iterator

Lines = Iterator[str]

START = """\
define void @main() {
entry:
  %data = call target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32 0, i32 0, i1 false)
  %key = call i32 @llvm.shader.buffer.load.i32.rwbuffer(target("shader.rwbuffer") %data, i32 0, i32 4, i32 4)
  %x0 = call i32 @llvm.shader.buffer.load.i32.rwbuffer(target("shader.rwbuffer") %data, i32 0, i32 4, i32 0)
  br label %b0
b0:"""

END = """\
  ret void
}
declare target("shader.rwbuffer") @llvm.shader.handle.rwbuffer(i32, i32, i1)
declare i32 @llvm.shader.buffer.load.i32.rwbuffer(target("shader.rwbuffer"), i32, i32, i32)
declare void @llvm.shader.buffer.store.i32(target("shader.rwbuffer"), i32, i32, i32, i32)
!shader.interface = !{!0}
!shader.resources = !{!1}
!0 = !{!"version", i32 1, !"stage", !"compute"}
!1 = !{!"descriptor", !"storage_buffer", !"class", !"u", !"register", i32 0, !"writable", i1 true}"""


def store(value: str, word: int) -> str:
    handle = 'target("shader.rwbuffer") %data'
    return f"  call void @llvm.shader.buffer.store.i32({handle}, i32 {word}, i32 4, i32 0, i32 {value})"


def branch(n: int, value: str, otherwise: str) -> Lines:
    """Opens the `then` of test `n`. Its store keeps an optimiser from making it a `select`."""
    yield f"  %c{n} = icmp ult i32 {value}, {7 * n + 3}\n  br i1 %c{n}, label %then{n}, label %{otherwise}"
    yield f"then{n}:\n{store(value, n)}"


def adds(count: int) -> Lines:
    for n in range(count):
        yield f"  %x{n + 1} = add i32 %x{n}, {f'%x{n - 1}' if n else '%key'}"


def ifs(count: int) -> Lines:
    for n in range(count):
        yield from branch(n, f"%x{n}", f"b{n + 1}")
        yield f"  %y{n} = add i32 %x{n}, %key\n  br label %b{n + 1}\nb{n + 1}:"
        yield f"  %x{n + 1} = phi i32 [ %x{n}, %b{n} ], [ %y{n}, %then{n} ]"


def diamonds(count: int) -> Lines:
    """Each value has two uses, so a walk that does not remember takes 2^count steps."""
    for n in range(count):
        yield from branch(n, f"%x{n}", f"else{n}")
        yield f"  %y{n} = mul i32 %x{n}, %x{n}\n  br label %b{n + 1}"
        yield f"else{n}:\n  %z{n} = xor i32 %x{n}, %key\n  br label %b{n + 1}\nb{n + 1}:"
        yield f"  %x{n + 1} = phi i32 [ %y{n}, %then{n} ], [ %z{n}, %else{n} ]"


def ladder(count: int) -> Lines:
    for n in range(count):
        yield from branch(n, "%key", f"b{n + 1}")
        yield f"  br label %join\nb{n + 1}:"
    rungs = "".join(f"[ {n}, %then{n} ], " for n in range(count))
    yield f"  br label %join\njoin:\n  %x{count} = phi i32 {rungs}[ %x0, %b{count} ]"


def nested_ladder(count: int) -> Lines:
    """As unoptimised code has it: each `if` has an end of its own."""
    for n in range(count):
        yield from branch(n, "%key", f"b{n + 1}")
        yield f"  br label %end{n}\nb{n + 1}:"
    value, block = "%x0", f"%b{count}"
    for n in reversed(range(count)):
        yield f"  br label %end{n}\nend{n}:\n  %y{n} = phi i32 [ {n}, %then{n} ], [ {value}, {block} ]"
        value, block = f"%y{n}", f"%end{n}"
    yield f"  %x{count} = add i32 %y0, 1"


def tower(count: int) -> Lines:
    for n in range(count):
        yield from branch(n, "%key", f"end{n}")
    for n in reversed(range(count)):
        yield f"  br label %end{n}\nend{n}:\n{store('%x0', n)}"
    yield f"  %x{count} = add i32 %x0, 1"


def calls(count: int) -> Lines:
    """Each function calls the next twice."""
    yield "  call void @f0()"
    yield f"  %x{count} = add i32 %x0, 1"


SHAPES: dict[str, Callable[[int], Lines]] = {
    each.__name__: each for each in (adds, ifs, diamonds, ladder, nested_ladder, tower, calls)
}


def main() -> None:
    shape, count = sys.argv[1], int(sys.argv[2])
    print(START, *SHAPES[shape](count), store(f"%x{count}", 0), END, sep="\n")
    if shape == "calls":
        for n in range(count):
            print(f"define void @f{n}() {{\n  call void @f{n + 1}()\n  call void @f{n + 1}()\n  ret void\n}}")
        print(f"define void @f{count}() {{\n  ret void\n}}")


if __name__ == "__main__":
    main()
