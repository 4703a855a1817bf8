"""A total that is given with the whole list of its parts."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from corrobora.logic.arithmetic.intervals import Interval
from corrobora.logic.arithmetic.outline import QUANTITY, Outline, Wording, pattern
from corrobora.logic.arithmetic.rounding import as_term
from corrobora.logic.arithmetic.sums import Sum, show
from corrobora.logic.figures.quantities import Quantity
from corrobora.logic.figures.units import PERCENT

# Each item opens with its figure, so "and a child" or "and others" leaves the list open.
_ITEM = r"#(?: (?!and\b)[^\s,:;()#@]+){0,6}?"
_LIST = rf"(?P<parts>{_ITEM}(?:[,;] {_ITEM}){{0,20}}[,;]? (?:and|plus) {_ITEM})"
_HEAD = r"<total>(?: [^\s,:;()#]+){0,8}?"
_END = r"(?=\.?$)"
_MADE_OF = r"(?:compris\w+(?: of)?|consist\w+ of|made up of|composed of|split into|divided into)"
_LIST_FIRST = rf"^[^#]*?{_LIST}(?:,| ?[–—]) ?"
_WORDINGS = [
    pattern(rf"{_HEAD}: {_LIST}{_END}"),
    pattern(rf"{_HEAD} ?[–—] ?{_LIST}(?= ?[–—]|\.?$)"),
    pattern(rf"<total>(?: [a-z]+){{0,2}} \({_LIST}\)"),
    pattern(rf"{_HEAD},? {_MADE_OF} {_LIST}{_END}"),
    pattern(rf"^the <total>(?: [a-z]+){{1,2}} (?:were|are) {_LIST}{_END}"),
    pattern(rf"{_LIST_FIRST}(?:(?:for |making |giving )?a total of|totall?ing) <total>[^#]*$"),
    pattern(rf"{_LIST_FIRST}(?:or |making )?<total>(?: [a-z]+)? (?:in (?:all|total)|altogether)\b[^#]*$"),
]
_OPEN_LIST = re.compile(
    r"\b(?:includ\w+|among\w*|such as|others|rest|remainder|each|both|also|some|mostly|mainly|largest"
    r"|biggest|top|respectively|of (?:whom|which|them)|average|more|fewer|less|previous\w*|already|another"
    r"|so far)\b",
    re.IGNORECASE,
)
_A_CLAUSE = re.compile(r"\b(?:was|were|is|are|has|have|had|said|will|who|which|that|with|a|an|one|or)\b")


def check_totals(outline: Outline) -> Iterator[Sum]:
    if len(outline.quantities) < 3 or _OPEN_LIST.search(outline.text):
        return
    for wording in outline.find(*_WORDINGS):
        total = wording.quantities["total"]
        parts = [
            one
            for one in outline.quantities
            if one is not total and wording.span[0] <= one.start < wording.span[1]
        ]
        if len(parts) == wording.words["parts"].count(QUANTITY) and _are_parts(parts, total, wording):
            added = sum((as_term(part, total) for part in parts), Interval.around(0))
            stated = as_term(total, *parts)
            # Ranges that only touch would need every figure to be rounded from exactly a half.
            holds = added == stated or (added.low < stated.high and stated.low < added.high)
            terms = " + ".join(show(part.value) for part in parts)
            working = f"{terms} = {show(sum((part.value for part in parts), Fraction(0)))}"
            yield Sum(wording.span, holds, f"{working}." if holds else f"{working}, not {total.text}.")


def _are_parts(parts: Sequence[Quantity], total: Quantity, wording: Wording) -> bool:
    """Figures far from the total count something else, and so does a total that counts the items."""
    added = sum(part.value for part in parts)
    return (
        all(part.units == total.units and part.per in ("", total.per) and not part.upper for part in parts)
        and total.units != (PERCENT,)
        and not total.measures("rank")
        and all(0 < part.value < total.value for part in parts)
        and total.value != len(parts)
        and total.value / 2 < added < total.value * 3 / 2
        and not _A_CLAUSE.search(wording.words["parts"])
    )
