"""Reads a corpus manifest: tab-separated, with a heading line and paths relative to itself."""

import csv
from dataclasses import dataclass
from pathlib import Path

from .failure import SetupError


@dataclass(frozen=True)
class CorpusFile:
    name: str
    file: Path
    format: str
    stage: str
    tier: str
    best_peer: int | None
    """The fewest instructions in any peer's valid output."""


def read_manifest(manifest: Path) -> list[CorpusFile]:
    try:
        with open(manifest, newline="") as lines:
            return [_parse_row(row, manifest.resolve().parent) for row in csv.DictReader(lines, delimiter="\t")]
    except OSError as error:
        raise SetupError(f"cannot read {manifest}: {error.strerror}") from error
    except KeyError as error:
        raise SetupError(f"{manifest} has no column {error}") from error


def _parse_row(row: dict[str, str], folder: Path) -> CorpusFile:
    best_peer = int(row["best_insts"]) if row.get("best_insts", "").isdigit() else None
    return CorpusFile(row["path"], folder / row["path"], row["format"], row["stage"], row["tier"], best_peer)
