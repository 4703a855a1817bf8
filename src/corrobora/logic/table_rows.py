"""Word the rows of a pipe table so that each names its row and columns."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from corrobora.documents import Span
from corrobora.logic.blocks import TABLE_RULE
from corrobora.logic.plain_text import plain_text
from corrobora.logic.sentences import MAX_LENGTH, sentence_spans

Piece = tuple[int, int, Literal["sentence", "heading", "row"], str]

_CELL = re.compile(r"((?:\\.|[^|])*+)(?:\||$)")
_LONGEST_NAME = 120


def table_pieces(text: str, lines: Sequence[Span]) -> Iterator[Piece]:
    """Yield the header as a heading, then each row. A row too long for a model comes in parts."""
    header, *rows = lines
    names = [plain_text(text[start:end]) for start, end in _cells(text, header)]
    yield *header, "heading", "; ".join(filter(None, names))
    names = [name[:_LONGEST_NAME] for name in names]
    for index, row in enumerate(rows):
        if index or not TABLE_RULE.match(text[row[0] : row[1]]):
            yield from _row_pieces(text, row, names)


def _cells(text: str, line: Span) -> list[Span]:
    start, end = line
    found = _CELL.finditer(text, start + (text[start] == "|"), end)
    return [cell.span(1) for cell in found if cell[0]]


def _row_pieces(text: str, row: Span, names: list[str]) -> Iterator[Piece]:
    subject = ""
    facts: list[str] = []
    start = stop = row[0]
    for column, (left, right) in enumerate(_cells(text, row)):
        is_prose = right - left > MAX_LENGTH // 2
        if stop > start and (is_prose or right - start > MAX_LENGTH):
            yield start, stop, "row", _wording(subject, facts)
            start, facts = left, []
        if is_prose:
            for first, last in sentence_spans(text[left:right]):
                yield left + first, left + last, "sentence", plain_text(text[left + first : left + last])
            start = stop = right + 1
        elif value := plain_text(text[left:right]):
            name, stop = names[column] if column < len(names) else "", right
            if column == 0:
                subject = f"{name} {value}".strip()
            elif value not in ("-", "–", "—"):
                facts.append(f"{name} is {value}" if name else value)
    if stop > start:
        yield start, row[1], "row", _wording(subject, facts)


def _wording(subject: str, facts: list[str]) -> str:
    wording = ": ".join(filter(None, [subject.rstrip(":"), "; ".join(facts)]))
    return wording if not wording or wording.endswith((".", "!", "?")) else f"{wording}."
