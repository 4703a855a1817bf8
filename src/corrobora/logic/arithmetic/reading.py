"""All the sums of a text, each with the sentence that states it."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from corrobora.documents import Span
from corrobora.logic.arithmetic.changes import check_changes
from corrobora.logic.arithmetic.conversions import check_conversions
from corrobora.logic.arithmetic.dates import check_month_ends, check_spans, check_weekdays
from corrobora.logic.arithmetic.equations import find_equations
from corrobora.logic.arithmetic.outline import Outline
from corrobora.logic.arithmetic.repeats import Repeat, find_repeats
from corrobora.logic.arithmetic.shares import check_shares
from corrobora.logic.arithmetic.sums import Sum
from corrobora.logic.arithmetic.totals import check_totals
from corrobora.logic.figures.numerals import find_numerals
from corrobora.logic.figures.words import content_words, word_set
from corrobora.logic.segments import Segment, segment

_CHECKS = (
    check_changes,
    check_shares,
    check_totals,
    check_conversions,
    check_weekdays,
    check_month_ends,
    check_spans,
)
# A sentence that reports a mistake, or asks, does not make one.
_DISOWNS = re.compile(
    r"\b(?:false\w*|wrong\w*|incorrect\w*|mista\w+|erro\w+|untrue|myth|typo"
    r"|mis(?:print|stat|calculat|report)\w*"
    r"|claim(?:s|ed|ing)?|believ\w+|insist\w*|pretend\w*|suppos\w+|imagin\w+|slogan|joke\w*|convinc\w+"
    r"|lie[sd]?|correction|earlier version|not (?:true|right|correct|the case|mean)"
    r"|does(?: not|n['’]t) (?:add up|mean)|no one|nobody|never)\b|\?\W*$",
    re.IGNORECASE,
)
_DENIED = re.compile(r"(?:\bnot|n['’]t|\b[Ii]f|\bwhether)\b[^,;:]{0,40}$")
_QUOTED = re.compile(r"“[^”]*$|^[^\"]*(?:\"[^\"]*\"[^\"]*)*\"[^\"]*$")
_ASIDES = word_set("therefore hence answer result equals approx approximately rounded get")


@dataclass(frozen=True)
class Stated:
    """A sum, in the text's own offsets."""

    sum: Sum
    span: Span
    text: str
    """The calculation, or the sentence if the sum is in its wording."""
    sentence: Span
    is_whole: bool
    """The sentence says nothing but its sums."""


@dataclass(frozen=True)
class Sums:
    stated: list[Stated]
    repeats: list[Repeat]


def read_sums(text: str) -> Sums:
    segments = segment(text)
    outlines = {
        place: Outline(one.plain)
        for place, one in enumerate(segments)
        if one.kind in ("sentence", "heading") and any(find_numerals(one.plain))
    }
    stated = [*_equations(text, segments)]
    for place, outline in outlines.items():
        stated += _in_wording(outline, segments[place])
    sentences = {
        place: one for place, one in outlines.items() if segments[place].kind == "sentence" and one.figures
    }
    return Sums(sorted(stated, key=lambda one: one.span), list(find_repeats(segments, sentences)))


def _in_wording(outline: Outline, sentence: Segment) -> Iterator[Stated]:
    found = [one for check in _CHECKS for one in check(outline)]
    if not found or _DISOWNS.search(outline.sentence):
        return
    span = sentence.start, sentence.end
    for one in found:
        # Where two patterns read the same figures, the kinder reading stands.
        is_excused = not one.holds and any(other.holds and _overlap(one.span, other.span) for other in found)
        if not is_excused and not _DENIED.search(outline.sentence, 0, one.span[0]):
            yield Stated(one, span, outline.sentence, span, one.stands_alone)


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _equations(text: str, segments: Sequence[Segment]) -> Iterator[Stated]:
    starts = [one.start for one in segments]
    held: dict[int, list[Sum]] = {}
    for found in find_equations(_prose_only(text, segments)):
        held.setdefault(bisect_right(starts, found.span[0]) - 1, []).append(found)
    for place, equations in held.items():
        start, end = segments[place].start, max(segments[place].end, equations[-1].span[1])
        if _DISOWNS.search(text, start, end):
            continue
        gaps = zip(
            [start, *(one.span[1] for one in equations)],
            [*(one.span[0] for one in equations), end],
            strict=True,
        )
        rest = " ".join(text[left:right] for left, right in gaps).lower()
        is_whole = _ASIDES.issuperset(content_words(rest)) and not any(map(str.isdigit, rest))
        for one in equations:
            before = text[max(start, one.span[0] - 300) : one.span[0]]
            if not _QUOTED.search(before) and not _DENIED.search(before):
                yield Stated(one, one.span, " ".join(text[slice(*one.span)].split()), (start, end), is_whole)


def _prose_only(text: str, segments: Sequence[Segment]) -> str:
    """The text with code, list marks and all that no sentence holds blanked out."""
    pieces, done = [], 0
    for one in segments:
        if one.kind != "code" and one.start >= done:
            pieces += [re.sub(r"[^\n]", " ", text[done : one.start]), text[one.start : one.end]]
            done = one.end
    return "".join(pieces)
