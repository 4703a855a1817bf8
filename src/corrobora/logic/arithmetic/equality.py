"""Whether two sides of an equation are equal, at the precision that the text states."""

from fractions import Fraction
from itertools import product

from corrobora.logic.arithmetic.expressions import Convention, MalformedError, evaluate
from corrobora.logic.arithmetic.intervals import Interval, UncomputableError, rounding_step
from corrobora.logic.arithmetic.sides import Side

PLAIN = Convention()
_CONVENTIONS = [
    Convention(percents, scales, tight)
    for percents, scales, tight in product((True, False), (True, False), (False, True))
]
_HEDGED_ERROR = Fraction(1, 50)


def are_equal(left: Side, right: Side, *, hedged: bool) -> bool:
    """By any usual convention, with the right side rounded to the places that it shows."""
    value, stated = (evaluate(side.tokens, PLAIN).middle for side in (left, right))
    return value == stated or any(
        _rounds_to(ours.middle, theirs.middle, _step(right, convention, hedged=hedged))
        for ours, theirs, convention in _readings(left, right, _CONVENTIONS, rounded=False)
    )


def may_be_equal(left: Side, right: Side, *, hedged: bool) -> bool:
    """Also when digits were cut off, the terms were rounded, or a dot parts the thousands."""
    conventions = [*_CONVENTIONS, Convention(dotted_thousands=True)]
    for ours, theirs, convention in _readings(left, right, conventions, rounded=True):
        stated = theirs.middle
        step = _step(right, convention, hedged=hedged)
        coarse = rounding_step(stated, step) if step else step
        margin = coarse / 2 if coarse >= 1000 * step and stated >= 10**4 else Fraction(0)
        if hedged and (not step or abs(stated) < 1000 * step):
            margin = abs(stated) * _HEDGED_ERROR
        if ours.meets(
            Interval.around(stated, margin) if right.is_figure else theirs + Interval.around(0, margin)
        ):
            return True
        if ours.low - step < stated < ours.high + step:
            return True
    return False


def _readings(
    left: Side, right: Side, conventions: list[Convention], *, rounded: bool
) -> list[tuple[Interval, Interval, Convention]]:
    pairs = [(one, one) for one in conventions] + [(PLAIN, Convention(percents=False))]
    readings = []
    for ours, theirs in pairs:
        try:
            values = (
                evaluate(left.tokens, ours, rounded=rounded),
                evaluate(right.tokens, theirs, rounded=rounded),
            )
        except (MalformedError, UncomputableError):
            continue
        readings.append((*values, theirs))
    return readings


def _step(side: Side, convention: Convention, *, hedged: bool) -> Fraction:
    if not side.is_figure:
        return Fraction(0)
    number = side.numbers[0]
    step = rounding_step(number.digits, number.step) if hedged and number.step else number.step
    return step * convention.unit(number)


def _rounds_to(value: Fraction, stated: Fraction, step: Fraction) -> bool:
    """Rounding that changes a value by more than an eighth does not make it equal."""
    return abs(value - stated) <= min(step / 2, abs(value) / 8)
