"""Whether a figure in the evidence bears out a claimed one.

Between agreeing and conflicting lies a grey zone, wide enough for any honest rounding.
"""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from enum import IntEnum
from fractions import Fraction
from math import inf

from corrobora.logic.figures.bounds import Bound
from corrobora.logic.figures.numerals import Form
from corrobora.logic.figures.periods import Anchor, Period
from corrobora.logic.figures.quantities import Quantity
from corrobora.logic.figures.relative import WEEKDAYS, Days
from corrobora.logic.figures.units import COUNT, Unit, conversion


class Agreement(IntEnum):
    """Ordered, so that the kindest of several readings is their maximum."""

    UNRELATED = 0
    CONFLICTS = 1
    UNCLEAR = 2
    AGREES = 3


@dataclass(frozen=True)
class _Reach:
    low: float
    high: float

    def __contains__(self, other: "_Reach") -> bool:
        return self.low <= other.low and other.high <= self.high

    def meets(self, other: "_Reach") -> bool:
        return self.low <= other.high and other.low <= self.high

    def converted(self, factor: Fraction, offset: Fraction) -> "_Reach":
        return _Reach(*(round(float(factor) * end + float(offset), 12) for end in (self.low, self.high)))


_FLOORS = (Bound.OVER, Bound.AT_LEAST)
_CEILINGS = (Bound.UNDER, Bound.AT_MOST)
_LOOSE = (Bound.ABOUT, Bound.NEARLY, Bound.JUST_OVER)


def compare_quantities(claimed: Quantity, found: Quantity) -> Agreement:
    return max(
        (
            _compare(claimed, found, ours, theirs)
            for ours in claimed.units
            for theirs in found.units
            if ours.dimension == theirs.dimension
        ),
        default=Agreement.UNRELATED,
    )


def _compare(claimed: Quantity, found: Quantity, ours: Unit, theirs: Unit) -> Agreement:
    if ours.dimension in ("rank", "year BC") and claimed.bound is found.bound is Bound.EXACT:
        same = claimed.value == found.value
        return (
            Agreement.AGREES
            if same
            else Agreement.UNCLEAR
            if claimed.upper or found.upper
            else Agreement.CONFLICTS
        )
    if claimed.bound is found.bound is Bound.AT_MOST:  # two statements of one limit
        claimed, found = replace(claimed, bound=Bound.EXACT), replace(found, bound=Bound.EXACT)
    stated, accepted, tolerated = _reaches(claimed)
    given, _, possible = (reach.converted(*conversion(theirs, ours)) for reach in _reaches(found))
    bounds = {claimed.bound, found.bound}
    if given == stated and (claimed.form is Form.MAGNITUDE) == (found.form is Form.MAGNITUDE):
        if bounds == {Bound.OVER, Bound.UNDER}:
            return Agreement.CONFLICTS
        during = claimed.text.lower().startswith("over") and ours.dimension == "time"  # "over five years"
        strict = claimed.bound in (Bound.OVER, Bound.UNDER) and not during
        if claimed.bound is found.bound or not (strict or found.bound in _CEILINGS or Bound.UNDER in bounds):
            return Agreement.AGREES
        same_side = bounds <= {*_FLOORS, Bound.JUST_OVER} or bounds <= {*_CEILINGS, Bound.NEARLY}
        return Agreement.AGREES if same_side else Agreement.UNCLEAR
    open_ended = found.bound in _FLOORS + _CEILINGS
    if (possible if open_ended and claimed.bound not in _LOOSE else given) in accepted:
        return Agreement.AGREES
    if ours != theirs and not open_ended and claimed.bound is Bound.EXACT:
        # Both sides of a conversion are rounded.
        slack = abs(stated.low) * 0.02
        if given in _Reach(stated.low - slack, stated.high + slack):
            return Agreement.AGREES
    if tolerated.meets(given) or possible.meets(stated):
        return Agreement.UNCLEAR
    return Agreement.CONFLICTS


def _reaches(quantity: Quantity) -> tuple[_Reach, _Reach, _Reach]:
    """What the figure says, what bears it out, and what it could honestly stand for."""
    low = float(quantity.value)
    high = low if quantity.upper is None else float(quantity.upper)
    if quantity.form is Form.MAGNITUDE and quantity.bound not in _FLOORS + _CEILINGS:
        return _Reach(2 * low, 9 * low), _Reach(1.5 * low, 100 * low), _Reach(low, inf)
    stated = _Reach(round(low, 12), round(high, 12))
    if quantity.bound in _FLOORS:
        return stated, _Reach(low, inf), _Reach(low, inf)
    if quantity.bound in _CEILINGS:
        return stated, _Reach(-inf, high), _Reach(-inf, high)
    near, below, above = _margins(quantity)
    accepted = _Reach(
        low if quantity.bound is Bound.JUST_OVER else low - near,
        high if quantity.bound is Bound.NEARLY else high + near,
    )
    return stated, accepted, _Reach(low - below, high + above)


def _margins(quantity: Quantity) -> tuple[float, float, float]:
    """How far off a figure still agrees, and how far below and above it does not yet conflict."""
    size, written = abs(float(quantity.value)), float(quantity.step)
    step = written
    while size and (quantity.value / Fraction(step * 10)).denominator == 1:  # trailing zeros may be rounding
        step *= 10
    if quantity.bound in _LOOSE:
        if quantity.form is Form.FRACTION:
            return 0.12 * size, 0.22 * size, 0.22 * size
        far = max(0.1 * size, min(step, 0.3 * size), written)
        return max(0.03 * size, min(step / 2, 0.12 * size)), far, far
    if quantity.form is Form.FRACTION:
        return 0.06 * size, 0.15 * size, 0.15 * size
    near = min(written / 2, 0.1 * size)
    # Some writers cut digits off instead of rounding.
    below, above = written / 2, min(0.99 * written, max(0.5 * size, written / 2))
    if step > written:
        small_count = size < 100 and quantity.units == (COUNT,)
        near = near if small_count else max(near, min(step / 2, 0.025 * size))
        rounding = min(step / 2, (0.05 if size < 100 else 0.12) * size)
        below, above = max(below, rounding), max(above, rounding)
    return near, below, above


def compare_periods(claimed: Period, found: Period) -> Agreement:
    anchors = {claimed.anchor, found.anchor}
    if Anchor.WEEKDAY in anchors:
        return _compare_weekdays(claimed, found)
    if not (claimed.days and found.days):
        same_words = claimed.text.lower() == found.text.lower()
        return Agreement.AGREES if same_words else Agreement.UNRELATED
    ours, theirs = claimed.days, found.days
    if Anchor.YEARLESS in anchors:
        if max(claimed.length, found.length) > 31:
            return Agreement.UNRELATED
        ours, theirs = _without_year(ours), _without_year(theirs)
    side, found_side = _side(claimed), _side(found)
    if side == found_side and ours[0] <= theirs[0] and theirs[1] <= ours[1]:
        lacks_year = found.anchor is Anchor.YEARLESS and claimed.anchor is not Anchor.YEARLESS
        return Agreement.UNCLEAR if lacks_year else Agreement.AGREES
    if ours == theirs and not {side, found_side} & {"before", "after"}:
        return Agreement.AGREES
    if {side, found_side} == {"before", "after"} and ours == theirs:
        return Agreement.CONFLICTS
    wide, given = _widened(ours, side), _widened(theirs, found_side)
    on_the_edge = side in ("before", "after") and ours[0] <= theirs[1] and theirs[0] <= ours[1]
    if wide[0] <= given[0] and given[1] <= wide[1] and not on_the_edge:
        return Agreement.AGREES
    if "ago" in claimed.text + found.text:
        wide = _padded(wide, max(claimed.length, found.length))
    return Agreement.UNCLEAR if wide[0] <= given[1] and given[0] <= wide[1] else Agreement.CONFLICTS


def _compare_weekdays(claimed: Period, found: Period) -> Agreement:
    if claimed.anchor is found.anchor:
        if claimed.days and found.days and abs((claimed.days[0] - found.days[0]).days) > 7:
            return Agreement.CONFLICTS
        return Agreement.AGREES if claimed.text == found.text else Agreement.CONFLICTS
    if claimed.days and found.days:
        inside = claimed.days[0] <= found.days[0] and found.days[1] <= claimed.days[1]
        return Agreement.AGREES if inside else Agreement.UNRELATED
    if found.days and found.length == 1 and found.anchor is Anchor.CALENDAR:
        return Agreement.AGREES if WEEKDAYS[found.days[0].weekday()] == claimed.text else Agreement.UNRELATED
    return Agreement.UNRELATED


def _side(period: Period) -> str:
    sides = {"before": "before", "prior to": "before", "after": "after", "by": "by", "around": "about"}
    return (sides | {"circa": "about"}).get(period.preposition.lower(), "")


def _widened(days: Days, side: str) -> Days:
    if side == "about":
        return _padded(days, 3 * ((days[1] - days[0]).days + 1))
    return date.min if side in ("before", "by") else days[0], date.max if side == "after" else days[1]


def _padded(days: Days, margin: int) -> Days:
    pad = timedelta(days=margin)
    return days[0] - min(pad, days[0] - date.min), days[1] + min(pad, date.max - days[1])


def _without_year(days: Days) -> Days:
    return days[0].replace(year=2000), days[1].replace(year=2000)


def as_part(quantity: Quantity, index: int) -> Quantity:
    """The count (0) or the total (1) of a share such as "30 of 120"."""
    assert quantity.out_of
    return replace(quantity, value=quantity.out_of[index], units=(COUNT,), form=Form.CARDINAL, out_of=None)
