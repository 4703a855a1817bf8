"""One measure given in two units: "10 miles (16 km)"."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from corrobora.logic.arithmetic.intervals import Interval, rounding_step
from corrobora.logic.arithmetic.outline import Outline, Wording, pattern
from corrobora.logic.arithmetic.sums import Sum
from corrobora.logic.figures.bounds import Bound
from corrobora.logic.figures.derived import written_like
from corrobora.logic.figures.quantities import Quantity
from corrobora.logic.figures.units import Unit, conversion

# A figure just before may be the larger part of the same measure: "11 st 4 lb".
_FIRST = r"(?<!# )(?<!#)(?<!# \w\w )(?<!# stone )(?<!# and )<first>"
_WORDINGS = [
    pattern(rf"{_FIRST} \((?:or )?<second>\)"),
    pattern(rf"{_FIRST}, or <second>(?=[,.;]|$)"),
    pattern(r"^<first> (?:is|are|=|equals?|is equal to|is equivalent to) <second>(?=\.?$)"),
]
# Not time: five days may well be 40 hours.
_PHYSICAL = ("length", "area", "volume", "mass", "speed", "temperature", "power", "energy")
_NAMESAKES = {"mile": Unit("length", "nautical_mile"), "ounce": Unit("mass", "troy_ounce")}
_SLOPPINESS = Fraction(1, 40)


def check_conversions(outline: Outline) -> Iterator[Sum]:
    if len(outline.quantities) > 1:
        for wording in outline.find(*_WORDINGS):
            if found := _check(wording, outline):
                yield found


def _check(wording: Wording, outline: Outline) -> Sum | None:
    first, second = wording.quantities["first"], wording.quantities["second"]
    pairs = [
        (ours, theirs)
        for ours, theirs in product(_readings(first), _readings(second))
        if ours.dimension == theirs.dimension and ours != theirs
    ]
    is_open = any(one.upper or one.bound not in (Bound.EXACT, Bound.ABOUT) for one in (first, second))
    if not pairs or is_open or first.per != second.per or first.units == second.units:
        return None
    holds = any(_may_be_one(first, second, *pair) for pair in pairs)
    factor, offset = conversion(*pairs[0])
    value = first.value * factor + offset
    working = f"{first.text} is {written_like(value, second)}"
    is_close = abs(value - second.value) <= second.step / 2
    return Sum(
        wording.span,
        holds,
        f"{working}." if holds else f"{working}, not {second.text}.",
        stands_alone=outline.is_all_of(wording.span) and (is_close or not holds),
    )


def _readings(quantity: Quantity) -> list[Unit]:
    units = [unit for unit in quantity.units if unit.dimension in _PHYSICAL]
    return units + [_NAMESAKES[unit.name] for unit in units if unit.name in _NAMESAKES]


def _may_be_one(first: Quantity, second: Quantity, ours: Unit, theirs: Unit) -> bool:
    factor, offset = conversion(ours, theirs)
    scaled, stated = _rounded(first) * Interval.around(factor), _rounded(second)
    # A difference of temperatures has no offset, and a minus may be written in words or as a dash.
    readings = [scaled, *(side + Interval.around(offset) for side in (scaled, -scaled) if offset)]
    return any(reading.meets(stated) or (offset and reading.meets(-stated)) for reading in readings)


def _rounded(quantity: Quantity) -> Interval:
    size = abs(quantity.value)
    share = Fraction(1, 8 if quantity.bound is Bound.EXACT else 4)
    written = min(rounding_step(quantity.value, quantity.step) / 2, size * share)
    if quantity.measures("temperature"):
        return Interval.around(quantity.value, max(quantity.step / 2, written))
    return Interval.around(quantity.value, max(written, size * _SLOPPINESS, min(quantity.step / 2, size / 4)))
