"""Random structured programs.

Each loop has a counter that nothing else assigns and that bounds its trips, and a function calls
only earlier ones, so every program terminates.
"""

from dataclasses import dataclass, replace
from random import Random

from . import ops
from . import tree as t
from .expressions import Scope, hashed, input_word, output_index, start_path
from .ops import Type
from .tree import apply

MAX_LOOP_DEPTH = 4


@dataclass(frozen=True)
class Style:
    """Relative weights of the constructs, and how much of a body goes into one nested construct."""

    ifs: float
    loops: float
    switches: float
    jumps: float
    calls: float
    compound_conditions: float = 0.25
    greed: float = 0.4


STYLES = {
    "mixed": Style(ifs=3, loops=2, switches=1, jumps=2, calls=1),
    "loops": Style(ifs=1, loops=4, switches=0.3, jumps=4, calls=0),
    "switches": Style(ifs=1, loops=2, switches=3, jumps=2, calls=0),
    "conditions": Style(ifs=4, loops=1, switches=0, jumps=2, calls=0, compound_conditions=0.7),
    "calls": Style(ifs=2, loops=2, switches=0.5, jumps=3, calls=3),
    "deep": Style(ifs=3, loops=3, switches=1, jumps=2, calls=0, greed=0.9),
    "flat": Style(ifs=3, loops=2, switches=1, jumps=2, calls=0, greed=0.15),
}


def build(random: Random, size: int, style: Style, dialect: t.Dialect) -> t.Program:
    """`size` is about the number of control constructs."""
    helpers: list[t.Function] = []
    for index in range(min(3, round(style.calls * size / 12 + 0.4)) if style.calls else 0):
        builder = _Builder(random, style, dialect, f"helper{index}", helpers[-1:])
        helpers.append(builder.helper(random.randint(2, 3 + size // 16)))
    main = _Builder(random, style, dialect, "main", helpers).main(size)
    return t.Program(main, _called(main, helpers), group_size=16, groups=4)


def _called(main: t.Function, helpers: list[t.Function]) -> list[t.Function]:
    used = [main]
    for helper in reversed(helpers):
        calls = (n for f in used for n in t.walk(f.body) if isinstance(n, t.Call))
        if any(call.function is helper for call in calls):
            used.append(helper)
    return used[:0:-1]


@dataclass(frozen=True)
class _Place:
    loop_depth: int = 0
    depth: int = 0
    can_break: bool = False
    can_continue: bool = False


class _Builder:
    def __init__(self, random: Random, style: Style, dialect: t.Dialect, name: str, callees: list[t.Function]) -> None:
        self.random = random
        self.style = style
        self.legacy = dialect is t.Dialect.LEGACY
        self.callees = list(callees)
        self.calls_left = 6 if name == "main" else 1  # Compilers inline every call.
        self.function = t.Function(name)
        self.scope = Scope(random, [])
        self.spare = self.declare("spare")
        self.previous = self.declare("previous")

    def declare(self, name: str, type_: Type = Type.UINT) -> t.Var:
        self.function.variables.append(t.Var(name, type_))
        return self.function.variables[-1]

    def main(self, size: int) -> t.Function:
        scope = self.scope
        scope.uints = [self.declare(f"v{i}") for i in range(min(8, 4 + size // 10))]
        scope.others = [self.declare(f"{k.value[0]}0", k) for k in (Type.INT, Type.FLOAT)]
        if scope.chance(0.6):
            scope.arrays = self.function.arrays = [t.Array("table", self.random.choice([3, 4, 5, 8]))]
        first, second = scope.uints[:2]
        body: list[t.Stmt] = [t.Assign(first, input_word(0)), t.Assign(second, input_word(1))]
        body += [start_path(), t.Assign(self.previous, t.Const(0))]
        sources: list[t.Expr] = [apply(ops.XOR, first, second), apply(ops.ADD, first, second)]
        sources = [apply(ops.MUL, source, scope.odd()) for source in sources]
        body += scope.initialise(sources, scope.uints[2:] + scope.others)
        body += self.body(size, _Place())
        self.function.body = [*body, t.Assign(t.PATH, hashed(t.PATH, self.previous)), *scope.results()]
        return self.function

    def helper(self, size: int) -> t.Function:
        function = self.function
        function.inouts = [t.Var(f"r{i}") for i in range(self.random.randint(1, 2))]
        function.params = [t.Var(f"p{i}") for i in range(3 - len(function.inouts))]
        self.scope.uints = function.params + function.inouts
        function.body = [t.Assign(self.previous, t.Const(0)), *self.body(size, _Place(MAX_LOOP_DEPTH - 2))]
        function.body.append(t.Return(hashed(self.previous, self.scope.variable())))
        return function

    def body(self, size: int, place: _Place) -> list[t.Stmt]:
        style = self.style
        body = self.straight(place)
        while size > 0:
            inner = min(size - 1, round(self.random.uniform(0.3, 1.3) * style.greed * size))
            size -= inner + 1
            weights = {
                self.branch: style.ifs,
                self.loop: style.loops * (place.loop_depth < MAX_LOOP_DEPTH) * (2 if inner else 0.5),
                self.switch: style.switches,
                self.conditional_jump: style.jumps * self.jump_weight(inner, place),
                self.call_statement: style.calls * (inner == 0 and self.can_call()) * 2,
            }
            (construct,) = self.random.choices(list(weights), list(weights.values()))
            body += construct(inner, replace(place, depth=place.depth + 1))
            if self.scope.chance(0.4):
                body += self.straight(place)
        return body

    def jump_weight(self, size: int, place: _Place) -> float:
        if size > 2:
            return 0
        return 1.5 if place.can_break or self.function.inouts else 0.15

    def straight(self, place: _Place) -> list[t.Stmt]:
        scope = self.scope
        roll = self.random.random()
        body: list[t.Stmt] = [scope.mark()] if scope.chance(0.8) else []
        if roll < 0.25 and place.loop_depth:
            return [*body, *scope.rotation(self.spare)]
        if roll < 0.35 and place.loop_depth:
            return [*body, *scope.lost_copy(self.previous)]
        if roll > 0.93 and not self.function.inouts:
            return [*body, t.Store(output_index(4), hashed(t.PATH, scope.variable()))]
        return [*body, scope.update()] if roll < 0.75 or not body else body

    def can_call(self) -> bool:
        return bool(self.callees) and self.calls_left > 0

    def call(self) -> t.Call:
        self.calls_left -= 1
        callee = self.random.choice(self.callees)
        args: list[t.Expr] = [self.scope.variable() for _ in callee.params]
        return t.Call(callee, args, self.random.sample(self.scope.uints, len(callee.inouts)))

    def call_statement(self, _size: int, _place: _Place) -> list[t.Stmt]:
        target = self.scope.variable()
        mix = apply(ops.ADD, hashed(target, self.spare), self.scope.odd())
        return [t.Assign(self.spare, self.call()), t.Assign(target, mix)]

    def condition(self, probability: float, depth: int = 3, effects: bool = True) -> t.Expr:
        scope = self.scope
        if depth and scope.chance(self.style.compound_conditions * (0.4 + depth / 5)):
            is_or = scope.chance(probability)
            each = 1 - (1 - probability) ** 0.5 if is_or else probability**0.5
            # Legacy HLSL evaluates both sides, so the right one must neither have nor see an effect.
            left = self.condition(each, depth - 1, effects and not self.legacy)
            right = self.condition(each, depth - 1, effects and not self.legacy)
            return t.ShortCircuit(is_or, left, right)
        if effects and self.can_call() and scope.chance(0.15):
            return apply(ops.LT, apply(ops.AND, self.call(), 15), max(1, round(16 * probability)))
        if effects and scope.chance(0.5 if depth < 3 else 0.05):
            return t.Then(scope.mark() if scope.chance(0.6) else scope.update(), scope.test(probability))
        if scope.chance(0.08):
            return apply(ops.NEGATE, scope.test(1 - probability))
        return scope.test(probability)

    def branch(self, size: int, place: _Place) -> list[t.Stmt]:
        scope = self.scope
        has_else = scope.chance(0.55)
        else_size = self.random.randint(0, size // 2) if has_else else 0
        if size == 0 and scope.chance(0.1):
            condition: t.Expr = apply(ops.EQ, scope.uniform_bits(1), 0)
        else:
            condition = self.condition(0.5 if size - 2 * else_size < 3 else 0.8)
        otherwise = self.body(else_size, place) if has_else else []
        return [t.If(condition, self.body(size - else_size, place), otherwise, scope.chance(0.2))]

    def jump(self, place: _Place, breaks: float = 3) -> list[t.Stmt]:
        weights = [breaks * place.can_break, 3 * place.can_continue, 3 if self.function.inouts else 1]
        jumps: list[t.Stmt] = [t.Break(), t.Continue(), t.Return()]
        jump = self.random.choices(jumps, weights)
        if not isinstance(jump[0], t.Return):
            return jump
        value = hashed(self.previous, self.scope.variable())
        if self.function.inouts:
            return [t.Return(value)]
        return [t.Store(output_index(0), t.PATH), t.Store(output_index(1), value), t.Return()]

    def conditional_jump(self, size: int, place: _Place) -> list[t.Stmt]:
        jump = self.jump(place)
        ends_shader = len(jump) > 1
        condition = self.condition(0.06 if ends_shader else 0.25)
        if ends_shader and place.loop_depth:  # Most invocations should live to run the rest.
            condition = t.ShortCircuit(False, condition, self.scope.test(0.4))
        before = self.body(size, place) if size or self.scope.chance(0.5) else []
        return [t.If(condition, before + jump)]

    def loop(self, size: int, place: _Place) -> list[t.Stmt]:
        scope = self.scope
        counter = self.declare(f"n{len(self.function.variables)}")
        advance = t.Assign(counter, apply(ops.ADD, counter, 1))
        extra_bits = 2 if place.loop_depth < 2 else 1
        limits: list[t.Expr] = [
            t.Const(self.random.randint(2, 2 + extra_bits)),
            apply(ops.ADD, scope.uniform_bits(extra_bits), 2),
            apply(ops.ADD, scope.bits(extra_bits), 1 + (size > 2)),
        ]
        limit = self.random.choice(limits)
        test: t.Expr = apply(ops.LT, counter, limit)
        if scope.chance(self.style.compound_conditions):
            test = t.ShortCircuit(False, test, self.condition(0.85, 1, not self.legacy))
        inside = _Place(place.loop_depth + 1, place.depth, can_break=True, can_continue=True)
        scope.counters.append(counter)
        body = self.body(size, inside)
        scope.counters.pop()
        hinted = self.legacy or scope.chance(0.5)
        # When uam unrolls a counted loop it loses what comes before the last break.
        leave: list[t.Stmt] = [t.Break()] if isinstance(limit, t.Const) else [scope.mark(), t.Break()]
        loop = self.random.choice(
            [
                t.Loop(test, body, step=advance, hinted=hinted),
                t.Loop(test, [advance, *body], hinted=hinted),
                t.Loop(t.Then(advance, test), body, test_last=True, hinted=hinted),
                t.Loop(None, [t.If(apply(ops.NEGATE, test), leave), advance, *body]),
            ]
        )
        after = [t.Assign(t.PATH, hashed(t.PATH, counter))] if scope.chance(0.4) else []
        return [t.Assign(counter, t.Const(0)), loop, *after]

    def switch(self, size: int, place: _Place) -> list[t.Stmt]:
        scope = self.scope
        bits = 2 if place.depth > 2 or scope.chance(0.4) else 3
        stride = self.random.choice([1, 1, 1, 5, 1000])
        labels: list[int | None] = [stride * i for i in range(1 << bits)]
        self.random.shuffle(labels)
        labels = labels[: self.random.randint(2, len(labels) - 1)] + [None] * scope.chance(0.75)
        self.random.shuffle(labels)
        groups = [[labels[0]]]
        for label in labels[1:]:
            if scope.chance(0.25):
                groups[-1].append(label)
            else:
                groups.append([label])
        sizes = [0] * len(groups)
        for _ in range(size):
            sizes[self.random.randrange(len(groups))] += 1
        inside = replace(place, can_break=True, can_continue=place.can_continue and not self.legacy)
        arms: list[t.Arm] = []
        for group, arm_size in zip(groups, sizes):
            body = self.body(arm_size, inside)
            if self.legacy or group is groups[-1] or scope.chance(0.65):
                leaves = inside.can_continue or bool(self.function.inouts)
                jump = self.jump(inside, breaks=8) if leaves and arms else [t.Break()]
                body += jump if len(jump) == 1 else [t.Break()]
            arms.append(t.Arm(group, body))
        selector = scope.bits(bits)
        return [t.Switch(selector if stride == 1 else apply(ops.MUL, selector, stride), arms)]
