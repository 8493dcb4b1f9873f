"""One shape at a given size, to measure how a translator's time and memory grow."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from . import ops
from . import tree as t
from .expressions import Scope, hashed, input_word, start_path
from .tree import apply

Body = list[t.Stmt]

NEST_DEPTH = 60
"""DXBC allows 64."""


@dataclass(frozen=True)
class Shape:
    about: str
    build: Callable[[Scope, int], Body]
    """Takes the number of units to build."""
    unit: float
    """Instructions in a unit, about."""
    has_dxbc: bool = True


def _straight(scope: Scope, units: int) -> Body:
    return [scope.update() for _ in range(units)]


def _if_chain(scope: Scope, units: int) -> Body:
    return [t.If(scope.test(), [scope.mark()], [scope.update()] * scope.chance(0.5)) for _ in range(units)]


def _nested_ifs(scope: Scope, depth: int, body: Body, probability: float) -> Body:
    for _ in range(depth):
        test = apply(ops.LT, scope.variable(), int(probability * ops.MASK))
        body = [t.If(test, [scope.update(), *body, scope.mark()])]
    return body


def _nests(scope: Scope, units: int) -> Body:
    """Every tenth level is a loop. One allowance of repeats serves all loops of a nest."""
    repeats = t.Var("repeats")
    result: Body = []
    for start in range(0, units, NEST_DEPTH):
        body: Body = []
        for _ in range(max(1, min(NEST_DEPTH, units - start) // 10)):
            done = t.If(apply(ops.GE, repeats, scope.bits(1)), [t.Break()])
            count = t.Assign(repeats, apply(ops.ADD, repeats, 1))
            body = [t.Loop(None, [*_nested_ifs(scope, 9, body, 0.98), done, count])]
        result += [t.Assign(repeats, t.Const(0)), *body]
    return result


def _tower(scope: Scope, units: int) -> Body:
    return _nested_ifs(scope, units, [], 1 - 1 / units)


def _ladder(scope: Scope, units: int) -> Body:
    key = t.Var("key")
    rungs = [t.If(apply(ops.LT, key, n + 1), [scope.mark(), scope.update(), t.Break()]) for n in range(units)]
    return [t.Assign(key, apply(ops.MOD, scope.variable(), units)), t.Loop(None, [*rungs, t.Break()])]


def _switch(scope: Scope, units: int) -> Body:
    arms = [t.Arm([n or None], [scope.mark(), scope.update(), scope.update(), t.Break()]) for n in range(units)]
    return [t.Switch(apply(ops.MOD, scope.variable(), units), arms)]


def _flags(scope: Scope, units: int) -> Body:
    key = t.Var("key")
    tests = [apply(ops.LT, 0, apply(ops.AND, key, 1 << bit)) for bit in range(12)]
    ifs = [t.If(scope.random.choice(tests), [scope.mark(), scope.update()]) for _ in range(units)]
    return [t.Assign(key, scope.variable()), *ifs]


def _continues(scope: Scope, units: int) -> Body:
    count = t.Var("count")
    body: Body = [t.If(apply(ops.GE, count, 2), [t.Break()]), t.Assign(count, apply(ops.ADD, count, 1))]
    for _ in range(units):
        leaves = apply(ops.LT, scope.variable(), ops.MASK // (units + 1))
        body += [scope.update(), scope.mark(), t.If(leaves, [t.Continue()])]
    return [t.Assign(count, t.Const(0)), t.Loop(None, body)]


SHAPES = {
    "straight": Shape("straight-line code", _straight, 2.4),
    "if_chain": Shape("one if after another", _if_chain, 8.5),
    "nests": Shape(f"ifs and loops nested {NEST_DEPTH} deep, one nest after another", _nests, 12),
    "switch": Shape("one switch", _switch, 8.5),
    "flags": Shape("ifs that test the same 12 conditions again and again", _flags, 9),
    "continues": Shape("one loop with a continue after each statement", _continues, 8),
    "ladder": Shape("one else-if chain", _ladder, 7.5, has_dxbc=False),
    "tower": Shape("one nest of ifs whose depth grows with the size", _tower, 14, has_dxbc=False),
}


def build(random: Random, shape: Shape, instructions: int) -> t.Program:
    scope = Scope(random, [t.Var(f"v{i}") for i in range(6)], basic=True)
    first, second, *rest = scope.uints
    body = [
        t.Assign(first, input_word(0)),
        t.Assign(second, input_word(1)),
        start_path(),
        *scope.initialise([apply(ops.XOR, first, second), hashed(first, second)], rest),
        *shape.build(scope, round(instructions / shape.unit)),
        *scope.results(),
    ]
    variables = {node for node in t.walk(body) if isinstance(node, t.Var)} - {t.PATH}
    main = t.Function("main", variables=sorted(variables, key=lambda v: v.name), body=body)
    return t.Program(main, [], group_size=8, groups=1)
