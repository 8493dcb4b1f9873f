"""Turns the records of Instructions.td into the tables that Encoding.h describes.

Usage: generate_encodings.py <llvm-tblgen's JSON> <EncodingEnums.inc> <EncodingTables.inc>
"""

import json
import sys
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

# The decoder looks an instruction up by the bits from this one on.
INDEX_SHIFT = 51
WORD_MASK = (1 << 64) - 1
# Kinds that only describe fields, and so have no place in a syntax.
UNPRINTED = {"Fixed", "Implied", "Silent"}


@dataclass(frozen=True)
class Item:
    """An item of Syntax.td."""

    kind: str
    field: str
    bits: tuple[int, ...]
    shift: int
    signed: int
    text: str
    value: int
    then: tuple["Item", ...]
    otherwise: tuple["Item", ...]

    def runs(self) -> list[tuple[int, int]]:
        return list(zip(self.bits[::2], self.bits[1::2], strict=True))

    def deposit(self, value: int) -> int:
        word = 0
        for first, count in self.runs():
            word |= (value & ((1 << count) - 1)) << first
            value >>= count
        return word

    def condition(self) -> tuple[int, int]:
        """The mask and the value that an `If` tests."""
        mask = word = 0
        for first, count, value in zip(self.bits[::3], self.bits[1::3], self.bits[2::3], strict=True):
            mask |= ((1 << count) - 1) << first
            word |= value << first
        return mask, word

    def mask(self) -> int:
        return self.condition()[0] if self.kind == "If" else self.deposit(WORD_MASK)

    def bit_field(self) -> str:
        runs = (*self.bits, 0, 0, 0, 0)[:4]
        implied = self.value if self.kind == "Implied" else 0
        return braces([*runs, self.shift, self.signed, implied])


def braces(values: Iterable[object]) -> str:
    return "{" + ", ".join(map(str, values)) + "}"


def read_items(records: dict[str, Any], references: list[Any]) -> tuple[Item, ...]:
    """Flattens sequences, and drops what is at the position `None`."""
    items: list[Item] = []
    for reference in references:
        record = records[reference["def"]]
        then, otherwise = read_items(records, record["Then"]), read_items(records, record["Else"])
        if record["Kind"] == "Seq":
            items += then
        elif min(record["Bits"], default=0) >= 0 and (record["Kind"] != "Text" or record["Text"]):
            values = (record[key] for key in ("Shift", "Signed", "Text", "Value"))
            shift, signed, text, value = values
            bits = tuple(record["Bits"])
            items.append(Item(record["Kind"], record["Field"], bits, shift, signed, text, value, then, otherwise))
    return tuple(items)


def walk(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        yield item
        yield from walk(item.then + item.otherwise)


def checks(items: Iterable[Item]) -> tuple[Item, ...]:
    """Only the items that can find an encoding illegal."""
    kept = []
    for item in items:
        item = replace(item, then=checks(item.then), otherwise=checks(item.otherwise))
        if item.then or item.otherwise or item.kind == "Illegal" or "?" in item.text:
            kept.append(item)
    return tuple(kept)


class Pool:
    """A table in which equal runs of entries stand once."""

    def __init__(self) -> None:
        self.entries: list[Hashable] = []
        self.starts: dict[tuple[Hashable, ...], int] = {}

    def add(self, *run: Hashable) -> int:
        if run not in self.starts:
            self.starts[run] = len(self.entries)
            self.entries += run
        return self.starts[run]


class Tables:
    def __init__(self, fields: list[str]) -> None:
        self.fields = fields
        self.bit_fields, self.conditions, self.texts, self.items = Pool(), Pool(), Pool(), Pool()
        self.bit_fields.add("{}")  # What a missing field reads.
        self.encodings: list[str] = []
        self.patterns: list[tuple[int, int]] = []

    def text(self, text: str) -> int:
        return self.texts.add(*map(ord, text), 0)

    def compile(self, items: Iterable[Item]) -> list[str]:
        code = []
        for item in items:
            if item.kind == "If":
                then, otherwise = self.compile(item.then), self.compile(item.otherwise)
                then.append(braces(["Item::Skip", 0, len(otherwise)]))
                test = self.conditions.add(braces(f"{part:#x}u" for part in item.condition()))
                code += [braces(["Item::If", test, len(then)]), *then, *otherwise]
            elif item.kind not in UNPRINTED:
                if item.kind == "Choice" and item.text.count("/") + 1 != 1 << item.mask().bit_count():
                    sys.exit(f"'{item.text}' does not spell each value of its bits")
                argument = self.text(item.text) if item.text else item.value
                code.append(braces([f"Item::{item.kind}", self.bit_fields.add(item.bit_field()), argument]))
        return code

    def sequence(self, items: Iterable[Item]) -> int:
        return self.items.add(*self.compile(items), "{Item::End, 0, 0}")

    def add(self, record: dict[str, Any], items: tuple[Item, ...]) -> None:
        mask = WORD_MASK >> INDEX_SHIFT << INDEX_SHIFT
        places: dict[str, int] = {}
        for item in walk(items):
            mask &= ~item.mask()
            place = self.bit_fields.add(item.bit_field()) if item.field else 0
            if item.field and places.setdefault(item.field, place) != place:
                sys.exit(f"{record['Mnemonic']} has {item.field} in two places")
        match = record["Top"] << 48 & mask
        for item in walk(items):
            if item.kind == "Fixed":
                mask |= item.mask()
                match |= item.deposit(item.value)
        if any((match ^ other) & mask & other_mask == 0 for other_mask, other in self.patterns):
            sys.exit(f"{record['Mnemonic']} ({record['Top']:#x}) overlaps an earlier encoding")
        self.patterns.append((mask, match))
        self.encodings.append(braces([
            f"{{{mask:#x}u, {match:#x}u}}", f"Opcode::{record['Opcode']}", self.text(record["Mnemonic"]),
            self.sequence(items), self.sequence(checks(items)), braces(places.get(f, 0) for f in self.fields),
        ]))  # fmt: skip

    def index(self) -> tuple[list[int], list[Hashable]]:
        """For each value of the top bits, the start of a run of the encodings that have it."""
        rows: list[list[int]] = [[] for _ in range(1 << (64 - INDEX_SHIFT))]
        for number, (mask, match) in enumerate(self.patterns):
            free = subset = (~mask & WORD_MASK) >> INDEX_SHIFT
            for _ in range(1 << free.bit_count()):
                rows[match >> INDEX_SHIFT | subset].append(number)
                subset = (subset - 1) & free
        candidates = Pool()
        return [candidates.add(*row, "NoEncoding") for row in rows], candidates.entries

    def source(self) -> str:
        index, candidates = self.index()
        arrays: dict[str, Iterable[object]] = {
            "const BitField detail::BitFields": self.bit_fields.entries,
            "const Pattern detail::Conditions": self.conditions.entries,
            "const char detail::Texts": self.texts.entries,
            "const Item detail::Items": self.items.entries,
            "static const Encoding Encodings": self.encodings,
            "static const uint16_t Candidates": candidates,
            "static const uint16_t FirstCandidate": index,
        }
        lines = [f"constexpr unsigned IndexShift = {INDEX_SHIFT};"]
        for name, entries in arrays.items():
            lines += [f"{name}[] = {{", *(f"  {entry}," for entry in entries), "};"]
        return "\n".join(lines) + "\n"


def main(source: str, enums: str, output: str) -> None:
    records = json.loads(Path(source).read_text())
    names = sorted(records["!instanceof"]["Inst"], key=lambda name: int(name.rpartition("_")[2]))
    rows = [(records[name], read_items(records, records[name]["Items"])) for name in names]
    fields = sorted({item.field for _, items in rows for item in walk(items)} - {""})
    tables = Tables(fields)
    for record, items in rows:
        tables.add(record, items)
    Path(enums).write_text(
        f"enum class Opcode : uint8_t {braces(sorted({record['Opcode'] for record, _ in rows}))};\n"
        f"enum class Field : uint8_t {braces(fields)};\n"
        f"constexpr unsigned NumFields = {len(fields)};\n"
    )
    Path(output).write_text(tables.source())


if __name__ == "__main__":
    main(*sys.argv[1:])
