"""What a figure in prose may stand for."""

from fractions import Fraction

from corrobora.logic.arithmetic.intervals import Interval, rounding_step
from corrobora.logic.figures.bounds import Bound
from corrobora.logic.figures.numerals import Form
from corrobora.logic.figures.quantities import Quantity
from corrobora.logic.figures.units import COUNT

_FAR = Fraction(10**30)
_ROUND_TERM = Fraction(1, 100)
_ROUND_RESULT = Fraction(1, 10)
_LOOSE = Fraction(1, 10)


def as_term(quantity: Quantity, *others: Quantity) -> Interval:
    """A figure that a sum starts from. In "$2 million to $2.5 million" the first is read as 2.0."""
    is_counted = quantity.step == 1 and (quantity.units == (COUNT,) or _is_money(quantity))
    if is_counted and (quantity.value < 1000 or quantity.value % 10):
        return _bounded(quantity, Fraction(0))
    finest = min(map(_precision, (quantity, *others)))
    return _bounded(
        quantity, max(finest / 2, min(_precision(quantity) / 2, abs(quantity.value) * _ROUND_TERM))
    )


def _precision(quantity: Quantity) -> Fraction:
    """Trailing zeros may be rounding, but not the first two digits: "8,000" is not said of 8,400."""
    zeros = rounding_step(quantity.value, quantity.step)
    return max(quantity.step, zeros if abs(quantity.value) >= 10 * zeros else zeros / 10)


def as_result(quantity: Quantity) -> Interval:
    """A figure that the writer computed, and may have rounded well or cut short."""
    zeros = min(rounding_step(quantity.value, quantity.step) / 2, abs(quantity.value) * _ROUND_RESULT)
    return _bounded(quantity, max(quantity.step * Fraction(99, 100), zeros))


def _bounded(quantity: Quantity, margin: Fraction) -> Interval:
    value = quantity.value
    if quantity.form is Form.MAGNITUDE:
        return Interval(value, _FAR)
    if quantity.form is Form.FRACTION and not quantity.out_of:
        margin = abs(value) * _LOOSE * Fraction(3, 2)
    if quantity.bound in (Bound.ABOUT, Bound.NEARLY, Bound.JUST_OVER):
        zeros = min(rounding_step(value, quantity.step) / 2, abs(value) / 4)
        margin = max(margin, abs(value) * _LOOSE, zeros)
    low, high = value - margin, (quantity.upper or value) + margin
    if quantity.bound in (Bound.OVER, Bound.AT_LEAST):
        return Interval(low, _FAR)
    return Interval(Fraction(0) if quantity.bound in (Bound.UNDER, Bound.AT_MOST) and low > 0 else low, high)


def _is_money(quantity: Quantity) -> bool:
    return any(unit.dimension.startswith("money") for unit in quantity.units)
