#!/usr/bin/env python3
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Turns the records of Ops.td, as `llvm-tblgen --dump-json` prints them, into C++ and a manual page."""

import argparse
import itertools
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Record = dict[str, Any]
Lines = Iterator[str]


def is_a(record: Record, name: str) -> bool:
    return name in record["!superclasses"]


def camel_case(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()


@dataclass(frozen=True)
class Operand:
    text: str
    index: int
    type: Record
    optional: bool

    @property
    def name(self) -> str:
        return camel_case(self.text)

    @property
    def immediate(self) -> bool:
        return is_a(self.type, "Immediate")

    @property
    def declaration(self) -> str:
        return f"{self.cxx}{self.name}"

    @property
    def cxx(self) -> str:
        if not self.immediate:
            return "llvm::Value *"
        name = self.type["Cxx"]
        return f"{name} " if name.islower() else f"shaderopt::{name} "


@dataclass(frozen=True)
class Op:
    record: Record
    result: Record
    operands: list[Operand]

    @property
    def id(self) -> str:
        return str(self.record["!name"])

    @property
    def has_struct(self) -> bool:
        """Whether so many operands are optional that callers should name them."""
        return sum(operand.optional for operand in self.operands) > 1

    def find(self, text: str) -> Operand:
        return next(operand for operand in self.operands if operand.text == text)


class Table:
    def __init__(self, records: dict[str, Any]) -> None:
        self.records = records
        self.enums = self.in_source_order("ShaderEnum")
        self.ops = [self.read_op(record) for record in self.in_source_order("ShaderOp")]

    def in_source_order(self, base: str) -> list[Record]:
        def place(record: Record) -> tuple[str, int, str]:
            file, line = record["!locs"][0].rsplit(":", 1)
            return file, int(line), record["!name"]

        return sorted((self.records[name] for name in self.records["!instanceof"][base]), key=place)

    def read_op(self, record: Record) -> Op:
        operands = []
        for index, (reference, text) in enumerate(record["Operands"]["args"]):
            kind = self.records[reference["def"]]
            optional = is_a(kind, "Optional")
            operands.append(Operand(text, index, self.records[kind["Type"]["def"]] if optional else kind, optional))
        return Op(record, self.records[record["Result"]["def"]], operands)


def enums(table: Table) -> Lines:
    for enum in table.enums:
        name = enum["!name"]
        yield f"/// {enum['Doc']}"
        yield f"enum class {name} : uint8_t {{ {', '.join(enum['Cases'])} }};"
        texts = ", ".join(f'"{snake_case(case)}"' for case in enum["Cases"])
        yield f"template <> struct EnumInfo<{name}> {{ static constexpr const char *Names[] = {{{texts}}}; }};"


def op_list(table: Table) -> Lines:
    macros = {"SHADER_OP": "Name", "SHADER_OP_FEATURE": "Name, Feature"}
    for macro, parameters in macros.items():
        yield f"#ifndef {macro}\n#define {macro}({parameters})\n#endif"
    for op in table.ops:
        yield f"SHADER_OP({op.id})"
        if op.record["Feature"]:
            yield f"SHADER_OP_FEATURE({op.id}, {op.record['Feature']})"
    for macro in macros:
        yield f"#undef {macro}"


def op_classes(table: Table) -> Lines:
    for op in table.ops:
        yield f"/// {op.record['Doc']}"
        yield f"class {op.id}Op : public OpWithCode<OpCode::{op.id}, {op.record['Base']}> {{\npublic:"
        if op.operands:
            yield f"  enum : unsigned {{ {', '.join(f'{operand.name}Arg' for operand in op.operands)} }};"
        for operand in op.operands:
            getter = "getOptional" if operand.optional else "getArgOperand"
            if operand.immediate:
                getter = f"getImmediate<{operand.cxx.strip()}>"
            yield f"  {operand.cxx}get{operand.name}() const {{ return {getter}({operand.index}); }}"
        if op.has_struct:
            yield f"  struct Args {{ {' '.join(f'{operand.declaration} = {{}};' for operand in op.operands)} }};"
            yield f"  Args getArgs() const {{ return {{{', '.join(f'get{each.name}()' for each in op.operands)}}}; }}"
        yield "};"


def builder_parameters(op: Op, defaults: bool) -> str:
    required = max((operand.index + 1 for operand in op.operands if not operand.optional), default=0)
    parameters = ["llvm::Type *ResultType"] if is_a(op.result, "Overloaded") else []
    for operand in op.operands:
        parameters.append(operand.declaration + (" = nullptr" if defaults and operand.index >= required else ""))
    return ", ".join(parameters)


def builder_declarations(table: Table) -> Lines:
    for op in table.ops:
        yield f"/// {op.record['Doc']}"
        yield f"llvm::CallInst *create{op.id}({builder_parameters(op, defaults=True)});"
        if op.has_struct:
            typed = is_a(op.result, "Overloaded")
            arguments = ", ".join(["ResultType"] * typed + [f"A.{operand.name}" for operand in op.operands])
            parameters = "llvm::Type *ResultType, " * typed + f"const {op.id}Op::Args &A"
            yield f"llvm::CallInst *create{op.id}({parameters}) {{ return create{op.id}({arguments}); }}"


def builder_definitions(table: Table) -> Lines:
    def argument(operand: Operand) -> str:
        if not operand.immediate:
            return operand.name
        return f"getInt1({operand.name})" if operand.type["Cxx"] == "bool" else f"getIndex(unsigned({operand.name}))"

    for op in table.ops:
        yield f"llvm::CallInst *ShaderBuilder::create{op.id}({builder_parameters(op, defaults=False)}) {{"
        if is_a(op.result, "Fixed"):
            yield f"  llvm::Type *ResultType = {op.result['Make']};"
        elif is_a(op.result, "Like"):
            scalar = "->getScalarType()" * op.result["Scalar"]
            yield f"  llvm::Type *ResultType = {op.find(op.result['Operand']).name}->getType(){scalar};"
        yield f"  return createOp(OpCode::{op.id}, ResultType, {{{', '.join(map(argument, op.operands))}}});\n}}"


def type_spec(table: Table, op: Op, text: str, kind: Record, optional: bool) -> str:
    """An initialiser of OperandSpec."""
    check, like, cases = "nullptr", 0, 0
    if is_a(kind, "Immediate"):
        form = "Immediate"
        check = f"[](llvm::Type *T) {{ return T->isIntegerTy({1 if kind['Cxx'] == 'bool' else 32}); }}"
        cases = len(table.records[kind["Cxx"]]["Cases"]) if is_a(kind, "EnumImm") else 0
    elif is_a(kind, "Fixed"):
        form = "Fixed"
        check = f"[](llvm::Type *T) {{ llvm::LLVMContext &Context = T->getContext(); return T == {kind['Make']}; }}"
    elif is_a(kind, "Overloaded"):
        form = "Overloaded"
        check = f"[](llvm::Type *T) {{ return {kind['Check']}; }}"
    else:
        form = "ElementOf" if kind["Scalar"] else "Like"
        like = op.find(kind["Operand"]).index
    return f'{{"{text}", "{kind["Summary"]}", {check}, OperandForm::{form}, {str(optional).lower()}, {like}, {cases}}}'


def match_names(ops: list[Op], depth: int) -> Lines:
    """A decision tree over names that agree on their first `depth` characters; the longest match wins."""
    longer = sorted((op for op in ops if len(op.record["Name"]) > depth), key=lambda op: op.record["Name"])
    if len(ops) > 1:
        groups = [list(group) for _, group in itertools.groupby(longer, lambda op: op.record["Name"][depth])]
        if len(groups) == 1:
            yield from match_names(longer, depth + 1)
        else:
            yield f"if (Name.size() > {depth}) switch (Name[{depth}]) {{"
            for group in groups:
                yield f"case '{group[0].record['Name'][depth]}':"
                yield from match_names(group, depth + 1)
                yield "break;"
            yield "}"
    for op in ops:
        if len(ops) == 1 or op not in longer:
            yield f'if (isNamed(Name, "{op.record["Name"]}")) return OpCode::{op.id};'


def op_tables(table: Table) -> Lines:
    stages = table.records["Stage"]["Cases"]
    yield 'static constexpr OpInfo OpInfos[] = {\n  {"", Effect::Pure, Uniformity::Divergent, false, false, false, 0},'
    for op in table.ops:
        record = op.record
        mask = sum(1 << stages.index(stage) for stage in record["Stages"] or stages)
        kinds = ", ".join(f"{name}::{record[name]['def']}" for name in ("Effect", "Uniformity"))
        flags = ", ".join(str(bool(record[name])).lower() for name in ("Elementwise", "Temporary", "Variadic"))
        yield f'  {{"{record["Name"]}", {kinds}, {flags}, {mask}}},'
    yield "};"
    for op in table.ops:
        yield f"static constexpr OperandSpec {op.id}Signature[] = {{"
        yield f"  {type_spec(table, op, 'result', op.result, False)},"
        for operand in op.operands:
            yield f"  {type_spec(table, op, operand.text, operand.type, operand.optional)},"
        yield "};"
    yield "static constexpr ArrayRef<OperandSpec> Signatures[] = {\n  {},"
    yield from (f"  {op.id}Signature," for op in table.ops)
    yield "};\nstatic OpCode matchName(StringRef Name) {"
    yield from match_names(table.ops, 0)
    yield "return OpCode::None;\n}"


def manual(table: Table) -> Lines:
    yield "# Operations\n"
    yield "Generated from `include/shaderopt/IR/Ops.td`: change that, then build the target `update-operations-page`."
    yield "Each name follows `llvm.shader.`; [the IR](ir.md) explains types, suffixes, effects and uniformity."
    for group, ops in itertools.groupby(table.ops, lambda op: op.record["Group"]):
        yield f"\n## {group}\n\n| operation | operands | result | effect | uniformity | meaning |\n{'| --- ' * 6}|"
        for op in ops:
            operands = "; ".join(
                f"`{each.text}`: {'optional ' * each.optional}{each.type['Summary']}" for each in op.operands
            )
            operands += "; any values" * op.record["Variadic"]
            stages = ", ".join(map(snake_case, op.record["Stages"]))
            meaning = op.record["Doc"] + (f" Stages: {stages}." if stages else "")
            effect, lanes = (snake_case(op.record[name]["def"]).replace("_", " ") for name in ("Effect", "Uniformity"))
            lanes = "" if op.result["!name"] == "Void" else lanes
            cells = [f"`{op.record['Name']}`", operands, op.result["Summary"], effect, lanes, meaning]
            yield "| " + " | ".join(re.sub(r"<(?=\d)", "&lt;", cell) for cell in cells) + " |"
    yield "\n## Enumerations\n\nAn operand holds a case's position, from 0, and metadata holds its text.\n"
    yield "| enumeration | cases | meaning |\n| --- | --- | --- |"
    for enum in table.enums:
        yield f"| {enum['!name']} | {', '.join(f'`{snake_case(case)}`' for case in enum['Cases'])} | {enum['Doc']} |"


OUTPUTS = {
    "Enums.h.inc": enums,
    "Ops.def": op_list,
    "Ops.h.inc": op_classes,
    "OpTables.inc": op_tables,
    "ShaderBuilder.h.inc": builder_declarations,
    "ShaderBuilder.cpp.inc": builder_definitions,
    "operations.md": manual,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", type=Path)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    table = Table(json.loads(arguments.records.read_text()))
    for name, generate in OUTPUTS.items():
        path = arguments.folder / name
        text = "\n".join(generate(table)) + "\n"
        # An untouched file rebuilds nothing.
        if not path.exists() or path.read_text() != text:
            path.write_text(text)


if __name__ == "__main__":
    main()
