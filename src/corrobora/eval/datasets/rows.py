"""Read a benchmark's rows, from a folder of splits or from the publisher's own file."""

import csv
import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

from corrobora.errors import InputError, UsageError
from corrobora.eval.tasks import Split

Row = dict[str, Any]


@dataclass(frozen=True)
class Data:
    folder: Path | None
    split: Split = "report"
    publisher_file: Path | None = None
    """Read in place of the split's file, keeping the rows that the split has."""

    def rows(self, pattern: str) -> list[Row]:
        """`pattern` is a path inside the folder, with {} for the split."""
        name = pattern.format(self.split)
        if self.publisher_file is None:
            return read_file(self.path(name))
        listed = json.loads((files(__package__) / "row_ids.json").read_text())
        wanted = set(listed.get(name, "").split())
        if rows := [row for row in read_file(self.publisher_file) if row_id(row) in wanted]:
            return rows
        raise InputError(f"{self.publisher_file} has none of the rows of {name}.")

    def path(self, name: str) -> Path:
        if self.publisher_file and (beside := self.publisher_file.with_name(Path(name).name)).exists():
            return beside
        if self.folder is None:
            raise UsageError(f"This task reads {name}: name the folder that holds it with --data.")
        return self.folder / name


def row_id(row: Row) -> str:
    """The publisher's id; for a set that has none, a hash of what the row says."""
    holder = row.get("meta", row)
    if given := next((str(holder[key]) for key in ("uid", "id", "claim_id") if key in holder), None):
        return given
    wording = json.dumps([row.get(key) for key in ("claim", "prompt", "removed")])
    return hashlib.sha256(wording.encode()).hexdigest()[:10]


def read_file(path: Path) -> list[Row]:
    try:
        with path.open(encoding="utf-8", newline="") as file:
            rows: Iterable[Row]
            if path.suffix == ".csv":
                rows = csv.DictReader(file)
            elif path.suffix == ".json":
                rows = json.load(file)
            else:
                rows = map(json.loads, filter(str.strip, file))
            return list(rows)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read the benchmark file {path}: {error}") from error
