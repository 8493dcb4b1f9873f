"""Prints a short input that would take much time, memory or stack if no limit stopped it: past_limit.py SHAPE."""

import sys
from collections.abc import Callable

from large import END, START, Lines, store


def registers() -> Lines:
    temps = range(1, 1000)
    yield "cs_5_0\ndcl_uav_raw u0\ndcl_temps 1000\ndcl_thread_group 1, 1, 1\nld_raw r0.xyzw, l(0), u0.xyzw"
    yield from (f"iadd r{n}.xyzw, r0.xyzw, l({n}, 1, 2, 3)" for n in temps)
    yield "if_z r0.x\nxor r0.x, r0.x, r0.y\nendif\n" * 1000
    yield from (f"xor r0.xyzw, r0.xyzw, r{n}.xyzw" for n in temps)
    yield "store_raw u0.xyzw, l(0), r0.xyzw\nret"


def types() -> Lines:
    yield "%t0 = type { i32 }"
    yield from (f"%t{n + 1} = type {{ %t{n} }}" for n in range(5000))
    yield from (START, "%variable = alloca %t5000", END)


def metadata() -> Lines:
    yield from (START, END, "!chain = !{!10}")
    yield from (f"!{n} = !{{!{n + 1}}}" for n in range(10, 5000))
    yield "!5000 = !{}"


def variable() -> Lines:
    yield f"{START}\n%array = alloca [1000000000 x i32]\n%element = getelementptr i32, ptr %array, i32 %key"
    yield f"store i32 %x0, ptr %element\n%first = load i32, ptr %array\n{store('%first', 0)}\n{END}"


def vector() -> Lines:
    yield f"{START}\n%wide = add <1000000000 x i32> zeroinitializer, splat (i32 1)\n{END}"


def value() -> Lines:
    yield f"{START}\n%wide = insertvalue [1000000 x i32] zeroinitializer, i32 %x0, 1\n%is = icmp eq i32 %key, 0"
    yield "%either = select i1 %is, [1000000 x i32] %wide, [1000000 x i32] zeroinitializer"
    yield f"%part = extractvalue [1000000 x i32] %either, 1\n{store('%part', 0)}\n{END}"


def choices() -> Lines:
    yield f"{START}\n%p0 = alloca i32"
    for n in range(100):
        yield f"%v{n} = alloca i32\n%c{n} = icmp eq i32 %key, {n}\n%p{n + 1} = select i1 %c{n}, ptr %p{n}, ptr %v{n}"
    yield f"store i32 %x0, ptr %p100\n%first = load i32, ptr %p0\n{store('%first', 0)}\n{END}"


def tangle() -> Lines:
    yield "cs_5_0\ndcl_uav_raw u0\ndcl_temps 1\ndcl_thread_group 1, 1, 1\nld_raw r0.x, l(0), u0.xxxx\nswitch r0.x"
    yield from (f"case l({n})\nstore_raw u0.x, l(4), l({n})" for n in range(4000))
    yield "break\nendswitch\nret"


SHAPES: dict[str, Callable[[], Lines]] = {
    each.__name__: each for each in (registers, types, metadata, variable, vector, value, choices, tangle)
}

if __name__ == "__main__":
    print(*SHAPES[sys.argv[1]](), sep="\n")
