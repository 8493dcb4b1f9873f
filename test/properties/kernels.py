"""Draws random CUDA kernels, which are also C++ functions with one defined result.

Signed arithmetic wraps through unsigned types, and counts, divisors and indices are masked, so nothing is undefined.
A float reaches an integer only through a clamp or through its bits, with all NaNs made alike.
"""

from collections.abc import Callable
from random import Random

THREADS = 64
INPUT_WORDS = 256
VARIABLES = 6
OUTPUT_WORDS = 2 * (VARIABLES + 1) * THREADS

PRELUDE = """
typedef unsigned char u8; typedef signed char s8; typedef unsigned short u16; typedef short s16;
typedef unsigned u32; typedef int s32; typedef unsigned long long u64; typedef long long s64;
#ifdef __CUDA__
#define DEVICE static __attribute__((device))
#define SHARED static __attribute__((shared))
#else
#define DEVICE static
#define SHARED static
#endif
template <class T> DEVICE T least(T a, T b) { return a < b ? a : b; }
template <class T> DEVICE T most(T a, T b) { return a > b ? a : b; }
template <class T> DEVICE T magnitude(T a) { return a < 0 ? (T)(0 - (u64)a) : a; }
template <class T> DEVICE s64 whole(T x) { return x > (T)-1e15 && x < (T)1e15 ? (s64)x : 7; }
// ptxas takes the plain truncation of a float's bits for a conversion, so they are mixed first.
template <class T> DEVICE T mix(T x) { return x + (x >> 9); }
DEVICE u32 bits(float x) { return x != x ? 1 : mix(__builtin_bit_cast(u32, x)); }
DEVICE u64 bits(double x) { return x != x ? 1 : mix(__builtin_bit_cast(u64, x)); }
"""

KERNEL = """
extern "C" __attribute__((global)) void kernel(const u32 *in, u32 *out) {
  int g = __nvvm_read_ptx_sreg_tid_x();
  if (!start(in, g)) return;
  if (shares) __syncthreads();
  finish(in, out, g);
}
"""
"""Follows a drawn source, for the GPU. The CPU runs `start` for all threads, and then `finish`."""

TYPES = ["u8", "s8", "u16", "s16", "u32", "u32", "s32", "s32", "u64", "s64"]
EDGES = [0, 1, 2, 3, 7, 31, 32, 100, 255, 256, 0x7FFF, 0x8000, 0xFFFF, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 2**63]
COMPARISONS = ["<", "<=", "==", "!=", ">", ">="]


def width(name: str) -> int:
    return int(name[1:])


class Kernel:
    """The source of one kernel."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.shares = random.random() < 0.2
        self.floats = random.choice([[], ["float"], ["float"], ["float", "double"]])
        self.has_array = random.random() < 0.3
        self.functions: list[str] = []
        self.names = 0
        self.in_function = False

    def name(self) -> str:
        self.names += 1
        return f"t{self.names}"

    def variable(self) -> str:
        return f"v{self.random.randrange(2 if self.in_function else VARIABLES)}"

    def leaf(self) -> str:
        if self.random.random() < 0.75:
            return self.variable()
        value = self.random.choice([*EDGES, self.random.getrandbits(12), self.random.getrandbits(32)])
        return f"{self.random.choice(['', '', '-'])}{value}ull"

    def load(self, depth: int) -> str:
        index = self.integer("u32", depth)
        choices = [f"((const {self.random.choice(TYPES)} *)in)[{index} & 127]"]
        choices += [f"tile[{index} % {THREADS}]"] * self.shares + [f"array[{index} & 7]"] * self.has_array
        return index if self.in_function else self.random.choice(choices)

    def real(self, kind: str, depth: int) -> str:
        pick = self.random.choice
        if depth <= 0:
            # ptxas loses the cast in the conversion of a signed short that was made unsigned.
            source = pick(TYPES)
            whole = f"{'mix' * (source in ('u32', 'u64'))}({self.integer(source, 0)})"
            return f"(({kind}){whole} * ({kind}){pick(['1', '0.25', '0.1', '-3'])})"
        suffix = "f" * (kind == "float")

        def operand() -> str:
            return self.real(kind, depth - 1)

        forms: list[Callable[[], str]] = [
            lambda: f"({operand()} {pick('+-*')} {operand()})",
            lambda: f"({operand()} {pick('+-*/')} {operand()})",
            lambda: f"__builtin_{pick(['floor', 'ceil', 'trunc', 'rint', 'fabs'])}{suffix}({operand()})",
            lambda: f"(__builtin_{pick(['fmin', 'fmax'])}{suffix}({operand()}, {operand()}) + 1)",
            lambda: f"({kind}){self.real(pick(self.floats), depth - 1)}",
            lambda: f"({self.condition(depth - 1)} ? {operand()} : -{operand()})",
        ]
        return pick(forms)()

    def condition(self, depth: int) -> str:
        pick, kind, chance = self.random.choice, self.random.choice(TYPES), self.random.random()
        if depth > 0 and chance < 0.3:
            return f"({self.condition(depth - 1)} {pick(['&&', '||', '&', '|', '^'])} {self.condition(depth - 1)})"
        if self.floats and chance < 0.4:
            kind = pick(self.floats)
            return f"({self.real(kind, depth - 1)} {pick(COMPARISONS)} {self.real(kind, 0)})"
        if chance < 0.55:
            return f"(({self.variable()} & {self.leaf()}) != 0)"
        return f"({self.integer(kind, depth - 1)} {pick(COMPARISONS)} {self.integer(kind, depth - 1)})"

    def integer(self, kind: str, depth: int) -> str:
        if depth <= 0:
            return f"({kind})({self.leaf()})"
        pick = self.random.choice
        size = max(width(kind), 32)
        unsigned, suffix = f"u{size}", "ll" * (size == 64)

        def operand(of: str = "") -> str:
            return self.integer(of or pick(TYPES), depth - self.random.randint(1, 2))

        def wrapping() -> str:
            return f"({unsigned}){operand()} {pick('++--**&|^')} ({unsigned}){operand()}"

        def divisor() -> str:
            return pick(["3", "7", "10", "16", "100", f"(({operand(kind)} & 0x3f3f) + 1)"])

        forms: list[Callable[[], str]] = [
            wrapping,
            wrapping,
            wrapping,
            lambda: f"({unsigned}){operand()} << ({operand()} & {size - 1})",
            lambda: f"{operand(kind)} >> ({operand()} & {size - 1})",
            lambda: f"{operand(kind)} {pick('/%')} {divisor()}",
            lambda: f"{pick(['least', 'most'])}<{kind}>({operand()}, {operand()})",
            lambda: f"magnitude<{kind}>({operand()})",
            lambda: f"{self.condition(depth - 1)} ? {operand(kind)} : {operand(kind)}",
            lambda: self.condition(depth - 1),
            lambda: f"__builtin_{pick(['popcount', 'clz', 'ctz'])}{suffix}({operand(unsigned)} | 0x10000)",
            lambda: f"__builtin_{pick(['bswap', 'bitreverse'])}{size}({operand()})",
            lambda: f"__builtin_rotateleft{size}({operand()}, {operand()})",
            lambda: f"(u64){operand(pick(['u32', 's32']))} * (u64){operand(pick(['u32', 's32']))} >> 32",
            lambda: self.load(depth - 1),
        ]
        if self.floats:
            forms += [lambda: f"{pick(['whole', 'bits'])}({self.real(pick(self.floats), depth - 1)})"] * 2
        return f"({kind})({pick(forms)()})"

    def assignment(self) -> str:
        target, value = self.variable(), self.integer(self.random.choice(TYPES), self.random.randint(1, 3))
        return f"{target} = (u64){target} {self.random.choice('+-^')} (u64){value}; h = h * 31 + (u32){target};"

    def switch(self, depth: int, in_loop: bool) -> str:
        first, count = self.random.choice([0, 0, 1, 5]), self.random.randint(3, 7)
        labels = [f"case {first + case}" for case in range(count)] + ["default"] * self.random.randint(0, 1)
        cases = [
            f"{each}: {{ {self.statement(depth - 2, in_loop)} }} {self.random.choice(['', 'break;', 'break;'])}"
            for each in labels
        ]
        bound = self.random.choice(["& 7", "& 7", "& 15", "% 9", "& 3", ""])
        index = self.integer(self.random.choice(["u32", "u64", "s32", "u8"]), 1)
        return f"switch ({index} {bound}) {{ {' '.join(cases)} }}"

    def loop(self, depth: int) -> str:
        counter = self.name()
        header = f"for (u32 {counter} = {self.integer('u32', 1)} & 7; {counter}--;)"
        return f"{header} {{ h += {counter}; {self.block(depth - 1, True)} }}"

    def walk(self) -> str:
        """Advances a pointer, which may be into either buffer, while a condition holds."""
        first, last = self.name(), self.name()
        start = f"in + ({self.integer('u32', 1)} & 127)"
        if self.random.random() < 0.4:
            start = f"{self.condition(0)} ? {start} : (const u32 *)own"
        more = f"{last} - {first} < {self.random.randint(2, 12)} && (*{last} & 3) != ({self.variable()} & 3)"
        return f"const u32 *{first} = {start}, *{last} = {first}; while ({more}) h += *{last}++; h += {last} - {first};"

    def call(self) -> str:
        # ptxas drops the zero extension of a narrow signed parameter.
        name, kind = self.name(), self.random.choice([each for each in TYPES if each not in ("s8", "s16")])
        self.in_function = True
        body = f"u32 h = 0; {self.block(1, False)} return h + v0;"
        self.in_function = False
        self.functions.append(f"DEVICE __attribute__((noinline)) {kind} {name}({kind} v0, u32 v1) {{ {body} }}")
        return " ".join(f"{self.variable()} ^= {name}({self.variable()}, h);" for _ in range(2))

    def store(self) -> str:
        kind = self.random.choice(TYPES)
        if self.has_array:
            return f"array[{self.integer('u32', 1)} & 7] = {self.integer(kind, 1)};"
        return f"(({kind} *)own)[{self.integer('u32', 1)} % {256 // width(kind)}] = {self.integer(kind, 1)};"

    def statement(self, depth: int, in_loop: bool) -> str:
        forms: list[Callable[[], str]] = [self.assignment] * 5
        if in_loop:
            forms.append(lambda: f"if ({self.condition(1)}) {self.random.choice(['break', 'continue'])};")
        if not self.in_function:
            forms.append(self.store)
        if depth > 0:
            forms += [
                lambda: f"if ({self.condition(2)}) {{ {self.block(depth - 1, in_loop)} }}",
                lambda: (
                    f"if ({self.condition(1)}) {{ {self.block(depth - 1, in_loop)} }} else {{ {self.assignment()} }}"
                ),
                lambda: self.switch(depth, in_loop),
                lambda: self.loop(depth),
            ]
            forms += [] if self.in_function else [self.walk, self.call]
        return self.random.choice(forms)()

    def block(self, depth: int, in_loop: bool) -> str:
        return "\n".join(self.statement(depth, in_loop) for _ in range(self.random.randint(1, 2)))

    def source(self) -> str:
        lines = [f"u32 h = 0; u64 *own = (u64 *)out + g * {VARIABLES + 1};"]
        for index in range(VARIABLES):
            value = f"((const s64 *)in)[(g + {37 * index}) & 127] >> (in[g + {index}] & 63)"
            lines.append(f"{self.random.choice(TYPES)} v{index} = {value};")
        if self.has_array:
            lines.append(f"{self.random.choice(TYPES)} array[8]; for (int i = 0; i < 8; ++i) array[i] = v0 >> i;")
        lines += [self.statement(2, False) for _ in range(self.random.randint(3, 7))]
        lines += [f"own[{index}] ^= v{index};" for index in range(VARIABLES)] + [f"own[{VARIABLES}] = h;"]
        stays = self.random.choice(["true", "in[g] % 5 != 0"])
        return "\n".join([
            f"constexpr bool shares = {int(self.shares)}; SHARED u32 tile[{THREADS}];",
            *self.functions,
            f"DEVICE bool start(const u32 *in, int g) {{ if (shares) tile[g] = in[g] * g; return {stays}; }}",
            "DEVICE void finish(const u32 *in, u32 *out, int g) {",
            *lines,
            "}\n",
        ])  # fmt: skip
