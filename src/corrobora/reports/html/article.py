"""Cut an article into blocks, and those into pieces that know which claims they hold."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, pairwise

from corrobora.documents import Span
from corrobora.logic.blocks import TABLE_RULE, Block, find_blocks, without_hidden
from corrobora.logic.line_breaks import runs_on
from corrobora.logic.plain_text import LINK_TARGET, LINK_TEXT, plain_text
from corrobora.logic.sentences import trimmed
from corrobora.results import Report, SkipReason

_PICTURE = re.compile(rf"!({LINK_TEXT}){LINK_TARGET}")
_EMBEDDED = re.compile(r"(?<=\]\(data):[^\s()]*+\)")
_QUOTE_MARKS = re.compile(r"(?<=[\r\n])(?:[^\S\r\n]|>(?![\d=]))++")
_BAR = re.compile(r"(?<!\\)\|")
_LONGEST_MARK = 40


@dataclass(eq=False)
class Piece:
    text: str
    claims: Sequence[int] = ()
    """Positions in the report's claims."""
    is_skipped: bool = False
    anchor: int | None = None
    """Set where a claim begins."""
    ending: list[int] = field(default_factory=list)
    """The claims that end here."""
    reason: SkipReason | None = None
    """Set where a skipped sentence ends."""


Line = list[Piece]


@dataclass(frozen=True)
class Part:
    kind: str
    rows: list[list[Line]]
    """A table's rows of cells. Any other part has one row, of its lines."""
    level: int = 0
    number: str | None = None
    """Of an item in a numbered list."""


class MarkedArticle:
    def __init__(self, report: Report) -> None:
        # Blanked rather than cut, so that the spans hold.
        visible = without_hidden(report.article.text)
        self._text = _EMBEDDED.sub(lambda found: ")".ljust(len(found[0])), visible)
        self._claims = len(report.claims)
        spans = [claim.span for claim in report.claims] + [skipped.span for skipped in report.skipped]
        self._cuts = sorted({edge for span in spans for edge in span or ()})
        self._covering: dict[int, list[int]] = defaultdict(list)
        for owner, span in enumerate(spans):
            for stretch in range(*(bisect_right(self._cuts, edge) for edge in span)) if span else ():
                self._covering[stretch].append(owner)
        self._last: dict[int, Piece] = {}
        self._numbers = count(1)
        self.anchors: dict[int, int] = {}
        """For each claim that the text shows, the anchor of its first piece."""
        parts = map(self._part, find_blocks(self._text))
        self.parts = [part for part in parts if _wording(part).strip()]
        for owner, piece in sorted(self._last.items()):
            if owner < self._claims:
                piece.ending.append(owner)
            else:
                piece.reason = report.skipped[owner - self._claims].reason
        if self.parts and _only_repeats(self.parts[0], report.article.title):
            del self.parts[0]

    def _part(self, block: Block) -> Part:
        start, end = block.lines[0][0], block.lines[-1][1]
        marks = re.split(r"[\r\n]", self._text[max(start - _LONGEST_MARK, 0) : start])[-1]
        if block.kind == "code":
            return Part("code", [[self._line(start - len(marks), end, str)]])
        if block.kind == "table":
            rows = [line for line in block.lines if not TABLE_RULE.match(self._text[slice(*line)])]
            return Part("table", [[self._line(*cell) for cell in self._cells(*row)] for row in rows])
        lines = [[self._line(*line) for line in self._unwrapped(block.lines)]]
        if block.kind == "heading":
            return Part("heading", lines, level=marks.count("#"))
        if block.kind == "item":
            number = re.search(r"\d+", marks)
            return Part("numbered", lines, number=number[0]) if number else Part("item", lines)
        return Part("quotation" if ">" in marks else "paragraph", lines)

    def _cells(self, start: int, end: int) -> list[Span]:
        bars = [bar.start() for bar in _BAR.finditer(self._text, start, end)]
        edges = [*([] if start in bars else [start - 1]), *bars, *([] if end - 1 in bars else [end])]
        return [trimmed(self._text, left + 1, right) for left, right in pairwise(edges)]

    def _unwrapped(self, lines: list[Span]) -> Iterator[Span]:
        """Join the lines that only the width of a page broke. Those of a transcript stay apart."""
        first = 0
        for at, goes_on in enumerate([*runs_on([self._text[slice(*line)] for line in lines]), False]):
            if not goes_on:
                yield lines[first][0], lines[at][1]
                first = at + 1

    def _line(self, start: int, end: int, word: Callable[[str], str] | None = None) -> Line:
        first = bisect_right(self._cuts, start)
        edges = [start, *self._cuts[first : bisect_left(self._cuts, end)], end]
        return [
            self._piece((word or _readable)(self._text[left:right]), self._covering.get(stretch, []))
            for stretch, (left, right) in enumerate(pairwise(edges), first)
        ]

    def _piece(self, text: str, owners: list[int]) -> Piece:
        if not text.strip():
            return Piece(text)
        claims = [owner for owner in owners if owner < self._claims]
        piece = Piece(text, claims, is_skipped=bool(owners) and not claims)
        self._last.update(dict.fromkeys(owners, piece))
        if beginning := [claim for claim in claims if claim not in self.anchors]:
            piece.anchor = next(self._numbers)
            self.anchors.update(dict.fromkeys(beginning, piece.anchor))
        return piece


def _readable(markdown: str) -> str:
    """Without markup, but with the spaces that part it from its neighbours."""
    named = _PICTURE.sub(lambda found: f"(Picture: {found[1][1:-1] or 'no description'})", markdown)
    words = plain_text(_QUOTE_MARKS.sub("", named))
    return f"{' ' * markdown[:1].isspace()}{words}{' ' * markdown[-1:].isspace()}"


def _pieces(part: Part) -> Iterator[Piece]:
    return (piece for row in part.rows for line in row for piece in line)


def _wording(part: Part) -> str:
    return "".join(piece.text for piece in _pieces(part))


def _only_repeats(part: Part, title: str | None) -> bool:
    """The page has the title at its top already."""
    return _wording(part).strip() == title and not any(piece.claims for piece in _pieces(part))
