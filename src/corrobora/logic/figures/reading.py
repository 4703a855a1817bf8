"""A text with its figures, and what each figure is said of."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Generic, TypeVar

from corrobora.logic.figures.periods import Period, find_periods
from corrobora.logic.figures.quantities import Quantity, quantities_outside
from corrobora.logic.figures.words import content_words, stem, stems

Figure = TypeVar("Figure", Quantity, Period)
Span = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Mention(Generic[Figure]):
    figure: Figure
    clause: Span
    sentence: Span
    clause_words: frozenset[str]
    sentence_words: frozenset[str]
    subject: str  # the stem of the name that opens the clause, if one does
    period: Period | None = None  # the time that a quantity is given for


@dataclass(frozen=True)
class Reading:
    text: str
    today: date | None
    quantities: tuple[Mention[Quantity], ...]
    periods: tuple[Mention[Period], ...]


_SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\b[A-Z][a-z])[.!?] +(?=[\"“A-Z\d])|\n")
_CLAUSE_END = re.compile(r"[;(]|, |\b(?:and|but|while|whereas|compared|against|versus)\b")


@lru_cache(maxsize=512)  # one claim meets many passages, and one passage many claims
def read(text: str, today: date | None) -> Reading:
    periods = find_periods(text, today)
    quantities = quantities_outside(text, periods)
    figures: list[Quantity | Period] = [*periods, *quantities]
    if not figures:
        return Reading(text, today, (), ())
    letters = list(text)
    for figure in figures:
        letters[figure.start : figure.end] = "0" * (figure.end - figure.start)
    masked = "".join(letters)
    sentence_cuts = [0, *(match.end() for match in _SENTENCE_END.finditer(masked)), len(text)]
    clause_cuts = _clause_cuts(masked, sentence_cuts)

    @lru_cache
    def words(span: Span) -> frozenset[str]:
        return stems(masked[span[0] : span[1]])

    def mention(figure: Figure, period: Period | None = None) -> Mention[Figure]:
        clause, sentence = _around(clause_cuts, figure.start), _around(sentence_cuts, figure.start)
        opening = content_words(masked[clause[0] : min(figure.start, clause[0] + 80)])[:1]
        subject = stem(opening[0]) if opening and opening[0].istitle() else ""
        return Mention(figure, clause, sentence, words(clause), words(sentence), subject, period)

    times = _times(quantities, periods, clause_cuts, sentence_cuts)
    return Reading(
        text, today, tuple(map(mention, quantities, times)), tuple(mention(period) for period in periods)
    )


def _clause_cuts(masked: str, sentence_cuts: list[int]) -> list[int]:
    cuts = set(sentence_cuts)
    last = 0
    for match in _CLAUSE_END.finditer(masked):
        last = max(last, _around(sentence_cuts, match.start())[0])
        opener = match[0] == ", " and match.start() - last < 30 and not stems(masked[last : match.start()])
        if not opener:  # "In 2023, ..." belongs to what follows
            cuts.add(last := match.start())
    return sorted(cuts)


def _around(cuts: list[int], position: int) -> Span:
    index = bisect_right(cuts, position)
    return cuts[index - 1], cuts[index]


def _times(
    quantities: list[Quantity], periods: list[Period], clause_cuts: list[int], sentence_cuts: list[int]
) -> list[Period | None]:
    dated: dict[Span, list[Period]] = {}
    for period in periods:
        dated.setdefault(_around(clause_cuts, period.start), []).append(period)
    clauses: dict[Span, list[Quantity]] = {}
    for quantity in quantities:
        clauses.setdefault(_around(clause_cuts, quantity.start), []).append(quantity)
    times: list[Period | None] = []
    for clause, members in clauses.items():
        own = dated.get(clause, [])
        if len(own) == len(members):
            times += own
            continue
        if not own:
            sentence_start = _around(sentence_cuts, clause[0])[0]
            opening = dated.get(_around(clause_cuts, sentence_start), [])
            own = [period for period in opening if period.start - sentence_start <= len("During ")]
        times += [own[0] if len(own) == 1 else None] * len(members)
    return times
