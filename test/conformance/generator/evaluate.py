"""The reference evaluator.

All invocations run in lockstep under a set of active lanes. That gives wave operations HLSL's
structured reconvergence: invocations meet after an if, at each loop iteration, and after a loop.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass

from . import tree as t
from .ops import Value

UNWRITTEN = 0xCDCDCDCD

Lanes = list[int]


@dataclass(frozen=True)
class Data:
    uniforms: list[int]
    inputs: list[int]


@dataclass(frozen=True)
class Result:
    outputs: list[int]
    outcomes_seen: int
    outcomes: int
    """Both ways of each condition and short circuit, each switch arm, each edge of a graph."""
    iterations: int
    """Of all loops together, when all invocations run as one wave."""

    @property
    def coverage(self) -> float:
        return self.outcomes_seen / self.outcomes if self.outcomes else 1.0


def evaluate(program: t.Program | t.Graph, data: Data) -> Result:
    machine = _Machine(program.group_size, program.groups, data)
    if isinstance(program, t.Graph):
        machine.run_graph(program)
        outcomes = sum(len(set(b.successors())) for b in program.blocks if b.selector)
    else:
        machine.run_function(program.main, machine.everyone)
        outcomes = sum(_count_outcomes(f) for f in [program.main, *program.helpers])
    return Result(machine.outputs, len(machine.seen), outcomes, machine.iterations)


def _count_outcomes(function: t.Function) -> int:
    kinds = Counter(
        type(node) for node in t.walk(function.body) if not (isinstance(node, t.Loop) and node.condition is None)
    )
    one_sided = sum(isinstance(node, t.If) and node.one_sided for node in t.walk(function.body))
    return 2 * (kinds[t.If] + kinds[t.Loop] + kinds[t.ShortCircuit]) + kinds[t.Arm] - one_sided


class _Machine:
    def __init__(self, group_size: int, groups: int, data: Data) -> None:
        count = group_size * groups
        self.group_size = group_size
        self.data = data
        self.everyone = list(range(count))
        self.outputs = [UNWRITTEN] * (count * t.OUTPUT_WORDS)
        self.seen: set[tuple[object, object]] = set()
        self.iterations = 0
        # Without recursion each variable needs one cell per lane. Reading an unset one raises.
        self.cells: defaultdict[t.Var, dict[int, Value]] = defaultdict(dict)
        self.elements: dict[tuple[t.Array, int, int], int] = {}
        self.broken: list[Lanes] = []
        self.continued: list[Lanes] = []
        self.returned: list[dict[int, Value]] = []

    def values(self, expr: t.Expr, lanes: Lanes) -> list[Value]:
        match expr:
            case t.Apply():
                return list(map(expr.op.apply, *[self.values(a, lanes) for a in expr.args]))
            case t.Var():
                return list(map(self.cells[expr].__getitem__, lanes))
            case t.Const():
                return [expr.value] * len(lanes)
            case t.Element():
                indices = self.values(expr.index, lanes)
                return [self.elements[expr.array, lane, i] for lane, i in zip(lanes, indices)]
            case t.ThreadId():
                return list(lanes)
            case t.Uniform():
                return [self.data.uniforms[expr.component]] * len(lanes)
            case t.Load():
                return [self.data.inputs[i] for i in self.values(expr.index, lanes)]
            case t.Then():
                self.assign(expr.effect, lanes)
                return self.values(expr.value, lanes)
            case t.ShortCircuit():
                true, false = self.split(expr, expr.left, lanes)
                undecided = false if expr.is_or else true
                right = dict(zip(undecided, self.values(expr.right, undecided)))
                return [right.get(lane, expr.is_or) for lane in lanes]
            case t.Wave():
                return self.wave(expr, lanes)
            case t.Call():
                return self.call(expr, lanes)

    def wave(self, expr: t.Wave, lanes: Lanes) -> list[Value]:
        waves: defaultdict[int, list[Value]] = defaultdict(list)
        for lane, value in zip(lanes, self.values(expr.arg, lanes)):
            waves[lane // self.group_size].append(value)
        return [result for values in waves.values() for result in expr.op.apply(values)]

    def call(self, call: t.Call, lanes: Lanes) -> list[Value]:
        function = call.function
        for param, arg in zip(function.params + function.inouts, [*call.args, *call.inouts]):
            self.assign(t.Assign(param, arg), lanes)
        results = self.run_function(function, lanes)
        for param, variable in zip(function.inouts, call.inouts):
            self.assign(t.Assign(variable, param), lanes)
        return [results[lane] for lane in lanes]

    def split(self, node: object, condition: t.Expr, lanes: Lanes) -> tuple[Lanes, Lanes]:
        values = self.values(condition, lanes)
        self.seen.update((node, value) for value in set(values))
        true = [lane for lane, value in zip(lanes, values) if value]
        false = [lane for lane, value in zip(lanes, values) if not value]
        return true, false

    def assign(self, stmt: t.Assign, lanes: Lanes) -> None:
        values = self.values(stmt.value, lanes)
        if isinstance(stmt.target, t.Var):
            self.cells[stmt.target].update(zip(lanes, values))
            return
        for lane, index, value in zip(lanes, self.values(stmt.target.index, lanes), values):
            assert index < stmt.target.array.length
            self.elements[stmt.target.array, lane, index] = value

    def run_function(self, function: t.Function, lanes: Lanes) -> dict[int, Value]:
        self.returned.append({})
        self.run(function.body, lanes)
        return self.returned.pop()

    def run(self, body: list[t.Stmt], lanes: Lanes) -> Lanes:
        """Returns the lanes that reach the end of the body."""
        for stmt in body:
            if not lanes:
                break
            lanes = self.step(stmt, lanes)
        return lanes

    def step(self, stmt: t.Stmt, lanes: Lanes) -> Lanes:
        match stmt:
            case t.Assign():
                self.assign(stmt, lanes)
                return lanes
            case t.Store():
                indices = self.values(stmt.index, lanes)
                for index, value in zip(indices, self.values(stmt.value, lanes)):
                    self.outputs[index] = value
                return lanes
            case t.If():
                true, false = self.split(stmt, stmt.condition, lanes)
                return sorted(self.run(stmt.then, true) + self.run(stmt.otherwise, false))
            case t.Loop():
                return self.loop(stmt, lanes)
            case t.Switch():
                return self.switch(stmt, lanes)
            case t.Break():
                self.broken[-1].extend(lanes)
            case t.Continue():
                self.continued[-1].extend(lanes)
            case t.Return():
                if stmt.value:
                    self.returned[-1].update(zip(lanes, self.values(stmt.value, lanes)))
        return []

    def loop(self, loop: t.Loop, lanes: Lanes) -> Lanes:
        self.broken.append([])
        skip_test = loop.test_last
        while lanes:
            self.iterations += 1
            if loop.condition and not skip_test:
                lanes, finished = self.split(loop, loop.condition, lanes)
                self.broken[-1].extend(finished)
            skip_test = False
            self.continued.append([])
            lanes = sorted(self.run(loop.body, lanes) + self.continued.pop())
            if loop.step:
                self.assign(loop.step, lanes)
        return sorted(self.broken.pop())

    def switch(self, switch: t.Switch, lanes: Lanes) -> Lanes:
        arms = {label: arm for arm in switch.arms for label in arm.labels}
        entering: defaultdict[t.Arm | None, Lanes] = defaultdict(list)
        for lane, value in zip(lanes, self.values(switch.selector, lanes)):
            entering[arms.get(value, arms.get(None))].append(lane)
        self.seen.update((switch, arm) for arm in entering if arm)
        self.broken.append(entering[None])
        falling: Lanes = []
        for arm in switch.arms:
            falling = self.run(arm.body, sorted(falling + entering[arm]))
        return sorted(falling + self.broken.pop())

    def run_graph(self, graph: t.Graph) -> None:
        position = {block: index for index, block in enumerate(graph.blocks)}
        waiting = {graph.blocks[0]: self.everyone}
        while waiting:
            block = min(waiting, key=position.__getitem__)
            lanes = self.run(list(block.body), waiting.pop(block))
            if not block.default:
                continue
            keys = self.values(block.selector, lanes) if block.selector else [None] * len(lanes)
            targets = [block.cases.get(key, block.default) for key in keys]
            for lane, target in zip(lanes, targets):
                waiting.setdefault(target, []).append(lane)
            self.iterations += any(position[target] <= position[block] for target in targets)
            if block.selector:
                self.seen.update((block, target) for target in targets)
