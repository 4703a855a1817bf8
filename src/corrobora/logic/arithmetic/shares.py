"""A share that is given with its part and its whole: "30 of the 120 members, or 40%"."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from corrobora.logic.arithmetic.intervals import Interval
from corrobora.logic.arithmetic.outline import Outline, Wording, pattern
from corrobora.logic.arithmetic.rounding import as_result, as_term
from corrobora.logic.arithmetic.sums import Sum, show
from corrobora.logic.figures.agreement import as_part
from corrobora.logic.figures.bounds import Bound
from corrobora.logic.figures.numerals import spell
from corrobora.logic.figures.quantities import Quantity
from corrobora.logic.figures.units import PERCENT

_NOUN = r"(?: [a-z]+){0,2}"
_OF = r" (?:out )?of (?:the |its |their |all )?"
_OPEN, _CLOSE = (
    r"(?: \(|, or | ?[–—] ?(?:or )?)",
    r"(?: of (?:them|respondents|the total))?(?=[.,;)]| ?[–—]|$)",
)
_PAIR = rf"(?<!of )(?<!of the )<part>(?:{_NOUN}{_OF}<whole>)?"
_WORDINGS = [
    pattern(rf"{_PAIR}{_NOUN}{_OPEN}<share>{_CLOSE}"),
    pattern(rf"<share>(?: of(?: the)?{_NOUN})?{_OPEN}{_PAIR}{_NOUN}{_CLOSE}"),
    pattern(rf"<part>{_NOUN}{_OPEN}<share>(?:\)|,| ?[–—])?{_OF}<whole>"),
    pattern(rf"<share>{_OF}<whole>{_NOUN}{_OPEN}<part>{_NOUN}{_CLOSE}"),
    pattern(
        rf"^(?:out )?of (?:the |its |their |all )?<whole>(?: [a-z]+){{1,3}}, <part>{_OPEN}<share>{_CLOSE}"
    ),
    pattern(rf"^{_PAIR} (?:is|equals) <share>{_CLOSE}"),
]
# "One in four" is a way of saying 22%, and no count.
_LOOSE_RATIO = Fraction(1, 5)


def check_shares(outline: Outline) -> Iterator[Sum]:
    if any(quantity.units == (PERCENT,) for quantity in outline.quantities):
        for wording in outline.find(*_WORDINGS):
            if found := _check(wording, outline):
                yield found


def _check(wording: Wording, outline: Outline) -> Sum | None:
    share, part, whole = (wording.quantities.get(name) for name in ("share", "part", "whole"))
    if not share or not part or share.units != (PERCENT,) or share.out_of:
        return None
    if part.out_of and not whole:
        stated = _ratio(part)
        part, whole = as_part(part, 0), as_part(part, 1)
    elif whole and whole.units == part.units != (PERCENT,) and 0 <= part.value <= whole.value > 0:
        if as_term(whole).low <= 0 or part.per != whole.per:
            return None
        stated = as_term(part) / as_term(whole) * Interval.around(100)
    else:
        return None
    holds = as_result(share).meets(stated)
    value = 100 * part.value / whole.value
    working = f"{show(part.value)} of {show(whole.value)} is {spell(value)}%"
    is_close = abs(value - share.value) <= share.step / 2
    return Sum(
        wording.span,
        holds,
        f"{working}." if holds else f"{working}, not {share.text}.",
        stands_alone=outline.is_all_of(wording.span) and (is_close or not holds) and not part.counted,
    )


def _ratio(pair: Quantity) -> Interval:
    part, whole = as_part(pair, 0), as_part(pair, 1)
    is_worded = whole.value <= 10 and not pair.text[-1].isdigit()
    is_loose = is_worded or " in " in pair.text.replace("-", " ")
    if is_loose:
        return Interval.around(pair.value, min(pair.value, 100 - pair.value) * _LOOSE_RATIO + 1)
    exact = replace(whole, bound=Bound.EXACT)
    return as_term(part) / as_term(exact) * Interval.around(100)
