"""A change that is given with both its ends: "rose 50%, from 80 to 100"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from corrobora.logic.arithmetic.intervals import Interval
from corrobora.logic.arithmetic.outline import Outline, Wording, pattern
from corrobora.logic.arithmetic.rounding import as_result, as_term
from corrobora.logic.arithmetic.sums import Sum, show
from corrobora.logic.figures.bounds import Bound
from corrobora.logic.figures.changes import SENSES, in_one_unit
from corrobora.logic.figures.numerals import Form, spell
from corrobora.logic.figures.quantities import Quantity
from corrobora.logic.figures.units import COUNT, PERCENT, TIMES, Unit
from corrobora.logic.figures.words import any_of, stems

# "Drag increases 50% from 50 mph to 60 mph" is a law, and its ends are not what rose.
_MOVES = {
    word: sign for word, (sign, _) in SENSES.items() if not word.endswith(("es", "ws", "ls", "ps", "ks"))
}
_MOVES |= {"gain": 1, "hike": 1, "surge": 1, "raise": 1, "loss": -1}
_MOVE = rf"\b(?P<move>{any_of(_MOVES)})\b"
_STRETCH = (
    r"(?:[a#]|the(?: same| previous| past| last)?) (?:year|month|week|quarter|period|decade)"
    r"(?: earlier| before| ago| @)?"
)
_WHEN = (
    rf"(?:,? (?:(?:in|on|during|since|over|at the end of) )?(?:@|{_STRETCH})| (?:between @ and|from @ to) @)?"
)
_NOUN = r"(?: (?!(?:to|from|and|or|of|in|by|up|down)\b)[a-z]+){0,2}?"
_OLD, _NEW = rf"<old>{_NOUN}{_WHEN}", rf"<new>{_NOUN}{_WHEN}"
_ENDS = [rf"from {_OLD},? (?:up |down )?to {_NEW}", rf"to {_NEW},? (?:up |down )?from {_OLD}"]
_PAUSE = r"(?:,? | ?[-–—] ?| \()"
_SIZE = rf"<size>(?: (?P<noun>{any_of(_MOVES)})(?: in(?: [a-z]+){{1,2}}?)?)?{_WHEN}"
_SIZE_FIRST = rf"(?:{_MOVE} (?:(?:[a-z]+ ){{0,3}}?by |of )?)?{_SIZE}"
_SIZE_LAST = rf"(?:an? |or |(?:that|which) (?:is|was) an? )?(?:{_MOVE} (?:by |of )?)?{_SIZE}"
_NO_MORE_FIGURES = r"(?![^,.;)]*#)"
_WORDINGS = [
    *(pattern(rf"{_SIZE_FIRST}{_PAUSE}{ends}{_NO_MORE_FIGURES}") for ends in _ENDS),
    *(pattern(rf"{ends}{_PAUSE}{_SIZE_LAST}(?=[.,;)]| ?[-–—]|$)") for ends in _ENDS),
    pattern(
        rf"(?<!from ){_NEW}{_PAUSE}(?:an? )?{_SIZE_FIRST} (?:from|on|compared (?:with|to)) (?:@['’]s )?<old>"
        + _NO_MORE_FIGURES
    ),
]
_MEASURED_OTHERWISE = re.compile(
    r"\b(?:real|adjust\w+|annual(?:ly|i[sz]ed)|a year(?! (?:earlier|ago|before))"
    r"|(?:per|each|every) (?:year|annum)|on average|an average of|compound\w*|per (?:capita|head|person)"
    r"|constant|like-for-like|organic\w*|underlying|excluding|currenc\w+|ages?|aged|old|rank\w*|places?"
    r"|odds|risk)\b",
    re.IGNORECASE,
)
_NO_AMOUNTS = ("temperature", "rank", "times", "year BC")


def check_changes(outline: Outline) -> Iterator[Sum]:
    if len(outline.quantities) < 3 or _MEASURED_OTHERWISE.search(outline.sentence):
        return
    for wording in outline.find(*_WORDINGS):
        if found := _check(wording):
            yield found


def _check(wording: Wording) -> Sum | None:
    size, old, new = (wording.quantities[name] for name in ("size", "old", "new"))
    move = (wording.words.get("noun") or wording.words.get("move", "")).lower()
    is_multiple = size.units == (TIMES,) and size.form is Form.FRACTION
    ends = _in_one_unit(old, new)
    if not ends or not (move or is_multiple):
        return None
    old, new, unit = ends
    before, after = as_term(old, new), as_term(new, old)
    if before.low <= 0 or after.low < 0:
        return None
    sign, gap = _MOVES.get(move, 1), abs(new.value - old.value)
    ratio, difference = after / before, (after - before) * Interval.around(sign)
    relative = (ratio - Interval.around(1)) * Interval.around(100 * sign)
    percent = f"{show(gap)} / {show(old.value)} = {spell(100 * gap / old.value)}%"
    if is_multiple:
        claimed = _multiple(size)
        # "Fell threefold" is a third, and "rose threefold" is said of both three and four times as much.
        readings = [ratio, ratio - Interval.around(1)] if move else [ratio]
        readings += [before / after] if sign < 0 and after.low > 0 else []
        working = percent
    elif size.units == (PERCENT,):
        # "Up 2%" is often said for two percentage points.
        claimed, readings, working = (
            as_result(size),
            [relative, *([difference] if unit == PERCENT else [])],
            percent,
        )
    elif size.measures("points") and unit == PERCENT:
        claimed, readings = as_result(size) * Interval.around(size.units[0].size), [difference]
        working = f"{show(gap)} percentage point{'' if gap == 1 else 's'}"
    elif unit in size.units and size.per in ("", new.per):
        claimed, readings, working = as_term(size), [difference, -difference], show(gap)
    else:
        return None
    holds = any(claimed.meets(reading) for reading in readings)
    way = "rise" if new.value >= old.value else "fall"
    stated = f"a {'rise' if sign > 0 else 'fall'} of {size.text}" if move else f"“{size.text}”"
    conclusion = "." if holds else f", not {stated}."
    return Sum(wording.span, holds, f"From {old.text} to {new.text} is a {way} of {working}{conclusion}")


def _in_one_unit(old: Quantity, new: Quantity) -> tuple[Quantity, Quantity, Unit] | None:
    if old.upper or new.upper or old.out_of or new.out_of or (old.per and new.per and old.per != new.per):
        return None
    if old.counted and new.counted and old.units == (COUNT,):
        nouns = [stems(one.counted[-1]) for one in (old, new) if one.counted[-1].endswith("s")]
        if len(nouns) == 2 and nouns[0] != nouns[1]:
            return None
    first, second = sorted((old, new), key=lambda one: one.start)
    values = in_one_unit(first, second)
    if not values or values[2].dimension in _NO_AMOUNTS or min(values[:2]) <= 0:
        return None
    # In "to 5.2 million from 4.8" the scale is left out.
    if max(values[:2]) > 10**4 * min(values[:2]):
        return None
    first = replace(first, value=values[0], step=first.step * values[0] / first.value)
    return (first, second, values[2]) if old.start < new.start else (second, first, values[2])


def _multiple(size: Quantity) -> Interval:
    """ "Doubled" is said of anything from about 1.75 to 2.5 times as much."""
    low, high = size.value * Fraction(7, 8), size.value * Fraction(5, 4)
    if size.value < 1:  # "more than halved" is less than half
        low, high = size.value * Fraction(3, 4), size.value * Fraction(5, 4)
        return Interval(Fraction(0) if size.bound is Bound.OVER else low, high)
    if size.bound is Bound.EXACT:
        return Interval(low, high)
    return Interval(size.value * Fraction(3, 4), as_result(size).high if size.bound is Bound.OVER else high)
