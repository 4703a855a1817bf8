"""Find a prompt's template and fill it in."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Generic, TypeVar

from pydantic import BaseModel

from corrobora.errors import UsageError

Input = TypeVar("Input", bound=BaseModel)
Output = TypeVar("Output", bound=BaseModel | str)


@dataclass(frozen=True)
class Prompt(Generic[Input, Output]):
    name: str
    """Its template is `<name>.txt`, in which `$field` stands for that field of the input."""
    input: type[Input]
    output: type[Output]
    """A model for a reply in JSON, or `str` for free text."""
    shared_by: int = 1
    """Above 1, up to so many inputs share a call, and the template has only `$items`, the list of them."""


class Templates:
    def __init__(self, overrides: Path | None = None) -> None:
        self._templates = {
            file.name.removesuffix(".txt"): Template(file.read_text("utf-8"))
            for file in files("corrobora.prompts").iterdir()
            if file.name.endswith(".txt")
        }
        try:
            for path in sorted(overrides.iterdir()) if overrides else []:
                if not path.name.startswith("."):
                    self._override(path)
        except (OSError, UnicodeError) as error:
            raise UsageError(f"Cannot read the prompts in {overrides} as UTF-8 text: {error}") from None

    def fill(self, name: str, values: Mapping[str, object]) -> str:
        """Each value is written as JSON on one line, so that no text can pass for part of the template."""
        return self._templates[name].substitute({key: as_json(value) for key, value in values.items()})

    def _override(self, path: Path) -> None:
        if path.suffix != ".txt" or path.stem not in self._templates:
            known = ", ".join(f"{name}.txt" for name in sorted(self._templates))
            raise UsageError(f"{path} replaces no prompt. The prompts are {known}.")
        template = Template(path.read_text("utf-8-sig"))
        wanted = sorted(self._templates[path.stem].get_identifiers())
        if not template.is_valid() or sorted(template.get_identifiers()) != wanted:
            raise UsageError(
                f"{path} must have these placeholders and no others: ${', $'.join(wanted)}. "
                "Write a dollar sign as $$."
            )
        self._templates[path.stem] = template


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
