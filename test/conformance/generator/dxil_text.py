"""Prints a goto graph as DXIL in LLVM 3.7's text form, in SSA with no needless phi.

Copies vanish into the phis, and values leave loops without a phi at the exit, as in DXC's output.
"""

import re
from collections import defaultdict
from dataclasses import dataclass

from . import tree as t
from .ops import Type, signed

_HEAD = """\
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.CBufRet.i32 = type { i32, i32, i32, i32 }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }
%struct.ByteAddressBuffer = type { i32 }
%struct.RWByteAddressBuffer = type { i32 }
%Uniforms = type { <4 x i32> }

define void @main() {
"""

_PROLOGUE = [
    "%outputs = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)",
    "%inputs = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)",
    "%cbuffer = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false)",
    "%row = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %cbuffer, i32 0)",
    "%id = call i32 @dx.op.threadId.i32(i32 93, i32 0)",
]

_TAIL = """\
}

declare i32 @dx.op.threadId.i32(i32, i32) #0
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #1
declare %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32, %dx.types.Handle, i32) #1
declare %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32, %dx.types.Handle, i32, i32) #1
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8) #2

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind readonly }
attributes #2 = { nounwind }

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.resources = !{!3}
!dx.entryPoints = !{!10}

!0 = !{i32 1, i32 0}
!1 = !{i32 1, i32 6}
!2 = !{!"cs", i32 6, i32 0}
!3 = !{!4, !6, !8, null}
!4 = !{!5}
!5 = !{i32 0, %struct.ByteAddressBuffer* undef, !"", i32 0, i32 0, i32 1, i32 11, i32 0, null}
!6 = !{!7}
!7 = !{i32 0, %struct.RWByteAddressBuffer* undef, !"", i32 0, i32 0, i32 1, i32 11, \
i1 false, i1 false, i1 false, null}
!8 = !{!9}
!9 = !{i32 0, %Uniforms* undef, !"", i32 0, i32 0, i32 1, i32 16, null}
!10 = !{void ()* @main, !"main", null, !3, !11}
!11 = !{i32 0, i64 16, i32 4, !12}
!12 = !{i32 GROUP_SIZE, i32 1, i32 1}
"""

_NAME = re.compile(r"%[a-z]+\d*(?![\w.])")
_LLVM_TYPES = {Type.UINT: "i32", Type.BOOL: "i1"}


def write(graph: t.Graph) -> str:
    return _HEAD + _Printer(graph).function() + _TAIL.replace("GROUP_SIZE", str(graph.group_size))


def count_instructions(text: str) -> int:
    return len(re.findall(r"^  [%a-z]", text, re.MULTILINE))


@dataclass(frozen=True)
class _Phi:
    block: t.Block
    variable: t.Var


class _Printer:
    """Uses provisional names, which `function` replaces with numbers at the end."""

    def __init__(self, graph: t.Graph) -> None:
        self.blocks = graph.blocks
        self.labels = {block: f"%b{index}" for index, block in enumerate(graph.blocks)}
        self.sources: defaultdict[t.Block, list[t.Block]] = defaultdict(list)
        self.lines: defaultdict[t.Block, list[str]] = defaultdict(list)
        self.bindings: defaultdict[t.Block, dict[t.Var, str]] = defaultdict(dict)
        self.phis: dict[str, _Phi] = {}
        self.unfilled: list[str] = []
        self.incoming: dict[str, list[str]] = {}
        self.replaced: dict[str, str] = {}
        self.count = 0
        self.block = graph.blocks[0]

    def function(self) -> str:
        self.lines[self.block] += _PROLOGUE
        for block in self.blocks:
            self.block = block
            for stmt in block.body:
                self.statement(stmt)
            self.terminator()
        self.fill_phis()
        self.drop_trivial_phis()
        phi_lines = defaultdict(list)
        for name, values in self.incoming.items():
            block = self.phis[name].block
            pairs = (f"[ {v}, {self.labels[s]} ]" for v, s in zip(values, self.sources[block]))
            phi_lines[block].append(f"{name} = phi i32 {', '.join(pairs)}")
        lines = []
        for block in self.blocks:
            lines += [f"; {self.labels[block]}", *phi_lines[block], *self.lines[block]]
        return self.numbered(lines)

    def numbered(self, lines: list[str]) -> str:
        defined = (match[0] for line in lines if (match := _NAME.match(line.removeprefix("; "))))
        numbers = {name: f"%{index}" for index, name in enumerate(defined)}
        text = "".join(f"{line}\n" if line[0] == ";" else f"  {line}\n" for line in lines)
        return _NAME.sub(lambda match: numbers.get(name := self.resolve(match[0]), name), text)

    def read(self, block: t.Block, variable: t.Var) -> str:
        """The variable's current value in the block; a phi until the block assigns it."""
        if variable not in self.bindings[block]:
            assert block is not self.blocks[0], f"{variable.name} is read before it is assigned"
            name = f"%p{len(self.phis)}"
            self.phis[name] = _Phi(block, variable)
            self.unfilled.append(name)
            self.bindings[block][variable] = name
        return self.bindings[block][variable]

    def fill_phis(self) -> None:
        while self.unfilled:
            name = self.unfilled.pop()
            phi = self.phis[name]
            self.incoming[name] = [self.read(source, phi.variable) for source in self.sources[phi.block]]

    def resolve(self, name: str) -> str:
        chain = []
        while name in self.replaced:
            chain.append(name)
            name = self.replaced[name]
        self.replaced.update(dict.fromkeys(chain, name))
        return name

    def drop_trivial_phis(self) -> None:
        order = sorted(self.incoming, key=lambda name: int(self.labels[self.phis[name].block][2:]))
        while True:
            for name in order:
                values = {self.resolve(value) for value in self.incoming[name]} - {name}
                if len(values) == 1:
                    self.replaced[name] = values.pop()
                    del self.incoming[name]
            if len(order) == len(self.incoming):
                return
            order = [name for name in order if name in self.incoming]

    def emit(self, instruction: str) -> str:
        self.count += 1
        self.lines[self.block].append(f"%v{self.count} = {instruction}")
        return f"%v{self.count}"

    def statement(self, stmt: t.Assign | t.Store) -> None:
        value = self.value(stmt.value)
        if isinstance(stmt, t.Store):
            self.lines[self.block].append(
                f"call void @dx.op.bufferStore.i32(i32 69, {self.address('%outputs', stmt.index)}, "
                f"i32 {value}, i32 undef, i32 undef, i32 undef, i8 1)"
            )
        else:
            assert isinstance(stmt.target, t.Var)
            self.bindings[self.block][stmt.target] = value

    def address(self, handle: str, index: t.Expr) -> str:
        offset = self.emit(f"shl i32 {self.value(index)}, 2")
        return f"%dx.types.Handle {handle}, i32 {offset}, i32 undef"

    def terminator(self) -> None:
        block = self.block
        for target in block.successors():
            self.sources[target].append(block)
        if not block.default:
            line = "ret void"
        elif not block.selector:
            line = f"br label {self.labels[block.default]}"
        elif t.type_of(block.selector) is Type.BOOL:
            taken, other = (self.labels[target] for target in block.successors())
            line = f"br i1 {self.value(block.selector)}, label {taken}, label {other}"
        else:
            cases = "".join(f"\n    i32 {n}, label {self.labels[b]}" for n, b in block.cases.items())
            line = f"switch i32 {self.value(block.selector)}, label {self.labels[block.default]} [{cases}\n  ]"
        self.lines[block].append(line)

    def value(self, expr: t.Expr) -> str:
        match expr:
            case t.Const():
                return str(signed(expr.value))
            case t.Var():
                return self.read(self.block, expr)
            case t.ThreadId():
                return "%id"
            case t.Uniform():
                return self.emit(f"extractvalue %dx.types.CBufRet.i32 %row, {expr.component}")
            case t.Load():
                address = self.address("%inputs", expr.index)
                loaded = self.emit(f"call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, {address})")
                return self.emit(f"extractvalue %dx.types.ResRet.i32 {loaded}, 0")
            case t.Apply() if expr.op.llvm:
                args = [self.value(arg) for arg in expr.args]
                if expr.op.llvm == "select":
                    return self.emit("select i1 {}, i32 {}, i32 {}".format(*args))
                return self.emit(f"{expr.op.llvm} {_LLVM_TYPES[t.type_of(expr.args[0])]} {', '.join(args)}")
        raise ValueError(f"no DXIL spelling for {expr}")
