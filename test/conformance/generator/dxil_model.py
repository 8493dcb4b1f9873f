"""Runs DXC's listing of a reconvergence program, to see whether the DXIL still has the source's answer.

DXIL has no merge annotations, so this takes the one reading that its graph alone supports: two
invocations run an instruction together when they are on the same trip of every loop around it
(LLVM's maximal convergence). It knows only the instructions that those programs compile to.
"""

import re
from dataclasses import dataclass, field

from . import ops
from . import tree as t
from .evaluate import UNWRITTEN, Data
from .ops import Value

_BINARY = {
    op.llvm: op
    for op in (
        ops.ADD,
        ops.SUB,
        ops.MUL,
        ops.AND,
        ops.OR,
        ops.XOR,
        ops.SHL,
        ops.SHR,
        ops.EQ,
        ops.NE,
        ops.LT,
        ops.GE,
    )
}
_SWAPPED = {"icmp ugt": ops.LT, "icmp ule": ops.GE}
_SIGNED = {"icmp slt": lambda a, b: a < b, "icmp sgt": lambda a, b: a > b}

_WAVE_OPS: dict[tuple[int, ...], ops.WaveOp] = {
    (110,): ops.WAVE_IS_FIRST,
    (113,): ops.WAVE_ANY,
    (118,): ops.WAVE_READ_FIRST,
    (119, 0, 1): ops.WAVE_SUM,
    (119, 3, 1): ops.WAVE_MAX,
    (120, 2): ops.WAVE_XOR,
    (121, 0, 1): ops.WAVE_PREFIX_SUM,
    (135,): ops.WAVE_COUNT,
    (136,): ops.WAVE_PREFIX_COUNT,
}
"""By DXIL opcode and the constant operands that follow the value."""
_COUNT_BITS, _CREATE_HANDLE, _CBUFFER_LOAD, _LOAD, _STORE, _THREAD_ID, _BALLOT = 31, 57, 59, 68, 69, 93, 116

_OPERAND = re.compile(r"(?<![\w.%@!#])(%(?!dx\.types)[\w.]+|-?\d+|true|false|undef)(?![\w.])")
_CONSTANTS = {"true": 1, "false": 0, "undef": 0}


class Unsupported(Exception):
    pass


@dataclass
class _Instruction:
    result: str
    opcode: str
    operands: list[str]


@dataclass
class _Invocation:
    id: int
    block: str = "%0"
    source: str = ""
    trips: dict[str, int] = field(default_factory=dict)
    """By the header of each loop that it is in."""
    values: dict[str, Value] = field(default_factory=dict)

    def get(self, operand: str) -> Value:
        if operand.startswith("%"):
            return self.values[operand]
        return _CONSTANTS[operand] if operand in _CONSTANTS else int(operand) & ops.MASK


def run(listing: str, group_size: int, groups: int, data: Data) -> list[int]:
    model = _Model(_parse(listing), data, group_size * groups)
    for group in range(groups):
        model.run_wave([_Invocation(group * group_size + lane) for lane in range(group_size)])
    return model.outputs


def _parse(listing: str) -> dict[str, list[_Instruction]]:
    body = listing.partition("define void @main() {\n")[2].partition("\n}")[0]
    body = re.sub(r"\n +(?=i32 |\])", " ", body)  # Puts a switch on one line.
    blocks: dict[str, list[_Instruction]] = {}
    label = "%0"
    for line in body.splitlines():
        if match := re.match(r"; <label>:(\d+)|([\w.]+):", line):
            label = f"%{match[1] or match[2]}"
        elif match := re.match(r" +(?:(%\S+) = )?(icmp \w+|\w+)([^;!]*)", line):
            blocks.setdefault(label, []).append(_Instruction(match[1], match[2], _OPERAND.findall(match[3])))
    return blocks


class _Model:
    def __init__(self, blocks: dict[str, list[_Instruction]], data: Data, invocations: int) -> None:
        self.blocks = blocks
        self.data = data
        self.outputs = [UNWRITTEN] * (invocations * t.OUTPUT_WORDS)
        self.successors = {name: [o for o in code[-1].operands if o in blocks] for name, code in blocks.items()}
        postorder: list[str] = []
        self.visit("%0", set(), postorder)
        self.rank = {name: rank for rank, name in enumerate(reversed(postorder))}
        self.headers = self.find_loops()

    def visit(self, block: str, seen: set[str], postorder: list[str]) -> None:
        seen.add(block)
        for successor in self.successors[block]:
            if successor not in seen:
                self.visit(successor, seen, postorder)
        postorder.append(block)

    def find_loops(self) -> dict[str, list[str]]:
        """The headers of the loops around each block, outermost first."""
        sources = {b: [s for s in self.rank if b in self.successors[s]] for b in self.rank}
        headers: dict[str, list[str]] = {block: [] for block in self.rank}
        for header in self.rank:
            pending = [s for s in sources[header] if self.rank[s] >= self.rank[header]]
            if pending:
                headers[header].append(header)
            while pending:
                block = pending.pop()
                if header not in headers[block]:
                    headers[block].append(header)
                    pending += sources[block]
        return headers

    def progress(self, lane: _Invocation) -> list[int]:
        """Grows with every step, and is equal for invocations that are converged."""
        trips = [n for header in self.headers[lane.block] for n in (self.rank[header], lane.trips[header])]
        return [*trips, self.rank[lane.block]]

    def run_wave(self, lanes: list[_Invocation]) -> None:
        while lanes:
            least = min(map(self.progress, lanes))
            self.run_block([lane for lane in lanes if self.progress(lane) == least])
            lanes = [lane for lane in lanes if lane.block]

    def run_block(self, active: list[_Invocation]) -> None:
        *code, terminator = self.blocks[active[0].block]
        for lane in active:
            phis = (i for i in code if i.opcode == "phi")
            lane.values |= {i.result: lane.get(i.operands[2 * i.operands[1::2].index(lane.source)]) for i in phis}
        for instruction in code:
            if instruction.opcode != "phi":
                for lane, result in zip(active, self.execute(instruction, active)):
                    lane.values[instruction.result] = result
        for lane in active:
            lane.source, lane.block = lane.block, self.target(terminator, lane)
            around = self.headers.get(lane.block, [])
            lane.trips = {header: lane.trips.get(header, 0) + (header == lane.block) for header in around}

    def target(self, terminator: _Instruction, lane: _Invocation) -> str:
        match terminator.opcode, terminator.operands:
            case "ret", []:
                return ""
            case "br", [target]:
                return str(target)
            case "br", [condition, taken, other]:
                return str(taken if lane.get(condition) else other)
            case "switch", [selector, default, *cases]:
                return str(dict(zip(map(lane.get, cases[::2]), cases[1::2])).get(lane.get(selector), default))
        raise Unsupported(terminator.opcode)

    def execute(self, instruction: _Instruction, active: list[_Invocation]) -> list[Value]:
        rows = [[lane.get(operand) for operand in instruction.operands] for lane in active]
        if instruction.opcode != "call":
            return [_arithmetic(instruction.opcode, row) for row in rows]
        if rows[0][0] == _BALLOT:
            return [[sum(row[1] << index for index, row in enumerate(rows))]] * len(rows)
        if wave_op := _WAVE_OPS.get((rows[0][0], *rows[0][2:])):
            return wave_op.apply([row[:2][-1] for row in rows])
        return [self.call(lane, row[0], row[1:]) for lane, row in zip(active, rows)]

    def call(self, lane: _Invocation, opcode: int, args: list[Value]) -> Value:
        if opcode == _STORE:
            self.outputs[args[1] // 4] = args[3]
            return None
        if opcode == _LOAD:
            return self.data.inputs[args[1] // 4 :]
        if opcode == _COUNT_BITS:
            return args[0].bit_count()
        results = {_CREATE_HANDLE: None, _CBUFFER_LOAD: self.data.uniforms, _THREAD_ID: lane.id}
        if opcode not in results:
            raise Unsupported(f"DXIL operation {opcode}")
        return results[opcode]


def _arithmetic(opcode: str, args: list[Value]) -> Value:
    if opcode in _BINARY:
        return _BINARY[opcode].apply(*args)
    if opcode in _SWAPPED:
        return _SWAPPED[opcode].apply(*reversed(args))
    if opcode in _SIGNED:
        return _SIGNED[opcode](*map(ops.signed, args))
    match opcode:
        case "select":
            return ops.SELECT.apply(*args)
        case "zext":
            return args[0]
        case "extractvalue":
            return args[0][args[1]]
        case "load":  # The only load is of dx.break.cond, the zero that keeps a break block in its loop.
            return 0
    raise Unsupported(opcode)
