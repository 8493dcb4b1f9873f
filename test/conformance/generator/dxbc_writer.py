"""Writes a structured program as a cs_5_0 container, keeping its control flow as it is.

That gives what vkd3d's HLSL compiler never emits: `ret` deep in loops, `breakc`, `continuec`,
`retc`, `continue` in a switch, and subroutines.
"""

import struct

from . import tree as t
from .container import container
from .ops import Type

_OPCODES = {
    "add": 0, "and": 1, "break": 2, "breakc": 3, "call": 4, "case": 6, "continue": 7, "continuec": 8,
    "default": 10, "else": 18, "endif": 21, "endloop": 22, "endswitch": 23, "frc": 26, "ftoi": 27,
    "ge": 29, "iadd": 30, "if": 31, "ieq": 32, "ige": 33, "ilt": 34, "imax": 36, "imin": 37, "imul": 38,
    "ine": 39, "ineg": 40, "ishl": 41, "ishr": 42, "itof": 43, "label": 44, "loop": 48, "lt": 49,
    "min": 51, "max": 52, "mov": 54, "movc": 55, "mul": 56, "not": 59, "or": 60, "ret": 62, "retc": 63,
    "round_ni": 65, "switch": 76, "udiv": 78, "ult": 79, "uge": 80, "umax": 83, "umin": 84, "ushr": 85,
    "xor": 87, "dcl_constantbuffer": 89, "dcl_input": 95, "dcl_temps": 104, "dcl_indexable_temp": 105,
    "dcl_global_flags": 106, "dcl_thread_group": 155, "dcl_uav_raw": 157, "dcl_resource_raw": 161,
    "ld_raw": 165, "store_raw": 166,
}  # fmt: skip

_CS_5_0 = 0x00050050
_NONZERO = 1 << 18
_REFACTORING_ALLOWED = 1 << 11

# Fields of an operand token.
_MASK, _SWIZZLE, _SELECT = 2, 6, 10
_TEMP, _INDEXABLE, _IMMEDIATE, _RESOURCE, _CBUFFER = 0 << 12, 3 << 12, 4 << 12, 7 << 12, 8 << 12
_LABEL, _NULL, _UAV, _THREAD_ID = 10 << 12, 13 << 12, 30 << 12, 32 << 12
_ONE_INDEX, _TWO_INDICES = 1 << 20, 2 << 20
_SECOND_INDEX_RELATIVE = 2 << 25
_EXTENDED, _NEGATED = 1 << 31, 0x41
_X, _XYZW_SWIZZLE = 1 << 4, 0xE4 << 4

Operand = list[int]


def write(program: t.Program) -> bytes:
    words = _Writer(program).words()
    empty_signature = struct.pack("<II", 0, 8)
    code = struct.pack(f"<{len(words) + 2}I", _CS_5_0, len(words) + 2, *words)
    return container([(b"ISGN", empty_signature), (b"OSGN", empty_signature), (b"SHEX", code)])


def count_instructions(program: t.Program) -> int:
    writer = _Writer(program)
    writer.words()
    return writer.instructions


def _instruction(name: str, *operands: Operand, flags: int = 0) -> list[int]:
    words = [word for operand in operands for word in operand]
    return [_OPCODES[name] | flags | (len(words) + 1) << 24, *words]


def _source(slot: int) -> Operand:
    """A slot is one component of a temporary register."""
    return [_SELECT | slot % 4 << 4 | _TEMP | _ONE_INDEX, slot // 4]


def _destination(slot: int) -> Operand:
    return [_MASK | _X << slot % 4 | _TEMP | _ONE_INDEX, slot // 4]


def _immediate(bits: int) -> Operand:
    return [1 | _IMMEDIATE, bits & 0xFFFFFFFF]


class _Writer:
    def __init__(self, program: t.Program) -> None:
        self.program = program
        self.code: list[int] = []
        self.instructions = 0
        self.result = 0
        """The slot of a subroutine's return value."""
        self.slots = {t.PATH: 1}
        self.arrays: dict[t.Array, int] = {}
        self.top = self.high_water = 2
        """Slots from `top` on are free for intermediate values."""
        self.loops: list[t.Loop] = []

    def words(self) -> list[int]:
        program = self.program
        for function in [program.main, *program.helpers]:
            for variable in function.params + function.inouts + function.variables:
                self.slots[variable] = self.allocate()
        for function in [program.main, *program.helpers]:
            self.top = self.high_water  # A callee must not overwrite its caller's intermediate values.
            if function is not program.main:
                self.emit("label", self.label(function))
            self.body(function.body)
            if not t.ends_in_jump(function.body):
                self.emit("ret")
        words = _instruction("dcl_global_flags", flags=_REFACTORING_ALLOWED)
        words += _instruction("dcl_constantbuffer", [_SWIZZLE | _XYZW_SWIZZLE | _CBUFFER | _TWO_INDICES, 0, 1])
        words += _instruction("dcl_resource_raw", [_RESOURCE | _ONE_INDEX, 0])
        words += _instruction("dcl_uav_raw", [_UAV | _ONE_INDEX, 0])
        words += _instruction("dcl_input", [_MASK | _X | _THREAD_ID])
        words += _instruction("dcl_temps", [(self.high_water + 3) // 4])
        for array, register in self.arrays.items():
            words += _instruction("dcl_indexable_temp", [register, array.length, 4])
        return words + _instruction("dcl_thread_group", [program.group_size, 1, 1]) + self.code

    def emit(self, name: str, *operands: Operand, flags: int = 0) -> None:
        self.code += _instruction(name, *operands, flags=flags)
        self.instructions += 1

    def allocate(self) -> int:
        self.top += 1
        self.high_water = max(self.high_water, self.top)
        return self.top - 1

    def label(self, function: t.Function) -> Operand:
        return [_LABEL | _ONE_INDEX, self.program.helpers.index(function)]

    def body(self, body: list[t.Stmt]) -> None:
        top = self.top
        for stmt in body:
            self.statement(stmt)
            self.top = top

    def statement(self, stmt: t.Stmt) -> None:
        match stmt:
            case t.Assign(target=t.Var() as variable):
                self.compute(stmt.value, self.slots[variable])
            case t.Assign(target=t.Element() as element):
                self.emit("mov", self.element(element, _MASK | _X), self.operand(stmt.value))
            case t.Store():
                uav = [_MASK | _X | _UAV | _ONE_INDEX, 0]
                self.emit("store_raw", uav, self.byte_offset(stmt.index), self.operand(stmt.value))
            case t.If(then=[t.Break() | t.Continue() | t.Return(value=None)], otherwise=[]):
                self.conditional_jump(stmt)
            case t.If():
                self.branch(stmt)
            case t.Loop():
                self.loop(stmt)
            case t.Switch():
                self.switch(stmt)
            case t.Break():
                self.emit("break")
            case t.Continue():
                self.loop_step()
                self.emit("continue")
            case t.Return():
                if stmt.value:
                    self.compute(stmt.value, self.result)
                self.emit("ret")

    def test(self, name: str, condition: t.Expr, wanted: bool) -> None:
        top = self.top
        self.emit(name, self.operand(condition), flags=_NONZERO * wanted)
        self.top = top

    def conditional_jump(self, stmt: t.If) -> None:
        (jump,) = stmt.then
        if isinstance(jump, t.Continue) and self.loops[-1].step:
            self.branch(stmt)
        else:
            names = {t.Break: "breakc", t.Continue: "continuec"}
            self.test(names.get(type(jump), "retc"), stmt.condition, True)

    def branch(self, stmt: t.If) -> None:
        self.test("if", stmt.condition, True)
        self.body(stmt.then)
        if stmt.otherwise:
            self.emit("else")
            self.body(stmt.otherwise)
        self.emit("endif")

    def loop(self, loop: t.Loop) -> None:
        # A do loop tests at the top on every trip but the first, so `continue` reaches the test.
        again = self.allocate() if loop.test_last else None
        if again is not None:
            self.emit("mov", _destination(again), _immediate(0))
        self.emit("loop")
        if again is not None:
            self.emit("if", _source(again), flags=_NONZERO)
        if loop.condition:
            self.test("breakc", loop.condition, False)
        if again is not None:
            self.emit("endif")
            self.emit("mov", _destination(again), _immediate(-1))
        self.loops.append(loop)
        self.body(loop.body)
        self.loop_step()
        self.loops.pop()
        self.emit("endloop")

    def loop_step(self) -> None:
        if step := self.loops[-1].step:
            self.body([step])

    def switch(self, switch: t.Switch) -> None:
        self.emit("switch", self.operand(switch.selector))
        for index, arm in enumerate(switch.arms):
            for label in arm.labels:
                if label is None:
                    self.emit("default")
                else:
                    self.emit("case", _immediate(label))
            self.body(arm.body)
            while not t.ends_in_jump(switch.arms[index].body):  # Only an empty case may fall through.
                index += 1
                self.body(switch.arms[index].body)
            if isinstance(switch.arms[index].body[-1], t.Continue):  # A case ends in `break` or `ret`.
                self.emit("break")
        self.emit("endswitch")

    def byte_offset(self, index: t.Expr) -> Operand:
        slot = self.allocate()
        self.emit("ishl", _destination(slot), self.operand(index), _immediate(2))
        return _source(slot)

    def element(self, element: t.Element, selection: int) -> Operand:
        token = selection | _INDEXABLE | _TWO_INDICES
        register = self.arrays.setdefault(element.array, len(self.arrays))
        if isinstance(element.index, t.Const):
            return [token, register, element.index.value]
        return [token | _SECOND_INDEX_RELATIVE, register, *self.operand(element.index)]

    def operand(self, expr: t.Expr) -> Operand:
        match expr:
            case t.Const(type=Type.FLOAT):
                return _immediate(int.from_bytes(struct.pack("<f", expr.value), "little"))
            case t.Const():
                return _immediate(expr.value)
            case t.Var():
                return _source(self.slots[expr])
            case t.ThreadId():
                return [_SELECT | _THREAD_ID]
            case t.Uniform():
                return [_SELECT | expr.component << 4 | _CBUFFER | _TWO_INDICES, 0, 0]
        slot = self.allocate()
        self.compute(expr, slot)
        return _source(slot)

    def compute(self, expr: t.Expr, slot: int) -> None:
        top = self.top
        match expr:
            case t.Apply():
                self.operation(expr.op.dxbc, _destination(slot), [self.operand(a) for a in expr.args])
            case t.Element():
                self.emit("mov", _destination(slot), self.element(expr, _SELECT))
            case t.Load():
                resource = [_SWIZZLE | _RESOURCE | _ONE_INDEX, 0]
                self.emit("ld_raw", _destination(slot), self.byte_offset(expr.index), resource)
            case t.Then():
                self.statement(expr.effect)
                self.compute(expr.value, slot)
            case t.ShortCircuit():
                self.compute(expr.left, slot)
                self.emit("if", _source(slot), flags=0 if expr.is_or else _NONZERO)
                self.compute(expr.right, slot)
                self.emit("endif")
            case t.Call():
                self.call(expr, slot)
            case t.Wave():
                raise ValueError("shader model 5 has no wave operations")
            case _:
                self.emit("mov", _destination(slot), self.operand(expr))
        self.top = top

    def operation(self, name: str, destination: Operand, args: list[Operand]) -> None:
        if name == "isub":
            token, *indices = args[1]
            self.emit("iadd", destination, args[0], [token | _EXTENDED, _NEGATED, *indices])
        elif name in ("imul", "umod"):
            self.emit("imul" if name == "imul" else "udiv", [_NULL], destination, *args)
        elif name == "udiv":
            self.emit(name, destination, [_NULL], *args)
        else:
            self.emit(name, destination, *args)

    def call(self, call: t.Call, slot: int) -> None:
        function = call.function
        for param, arg in zip(function.params + function.inouts, [*call.args, *call.inouts]):
            self.compute(arg, self.slots[param])
        self.emit("call", self.label(function))
        for param, variable in zip(function.inouts, call.inouts):
            self.compute(param, self.slots[variable])
        self.emit("mov", _destination(slot), _source(self.result))
