"""Exact arithmetic on the ranges that rounded figures stand for."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from corrobora.errors import CheckError

MOST_DIGITS = 3000
_MOST_BITS = MOST_DIGITS * 10 // 3
_ROOT_ERROR = Fraction(1, 10**12)


class UncomputableError(CheckError):
    """A calculation has no value, or is past the limits."""


TOO_LARGE = f"a number in it has more than {MOST_DIGITS:,} digits"


@dataclass(frozen=True)
class Interval:
    low: Fraction
    high: Fraction

    @classmethod
    def around(cls, value: Fraction | int, margin: Fraction | int = 0) -> "Interval":
        return cls.of([Fraction(value - margin), Fraction(value + margin)])

    @classmethod
    def of(cls, values: Iterable[Fraction]) -> "Interval":
        ends = list(values)
        if max(map(_bits, ends)) > _MOST_BITS:
            raise UncomputableError(TOO_LARGE)
        return cls(min(ends), max(ends))

    @property
    def middle(self) -> Fraction:
        return (self.low + self.high) / 2

    def meets(self, other: "Interval") -> bool:
        return self.low <= other.high and other.low <= self.high

    def __neg__(self) -> "Interval":
        return Interval(-self.high, -self.low)

    def __add__(self, other: "Interval") -> "Interval":
        return Interval.of([self.low + other.low, self.high + other.high])

    def __sub__(self, other: "Interval") -> "Interval":
        return self + -other

    def __mul__(self, other: "Interval") -> "Interval":
        return Interval.of(a * b for a in (self.low, self.high) for b in (other.low, other.high))

    def __truediv__(self, other: "Interval") -> "Interval":
        if other.low <= 0 <= other.high:
            raise UncomputableError("it divides by zero")
        return self * Interval(1 / other.high, 1 / other.low)

    def __pow__(self, other: "Interval") -> "Interval":
        bases = {self.low, self.high, *([Fraction(0)] if self.low < 0 < self.high else [])}
        return Interval.of(_power(base, power) for base in bases for power in {other.low, other.high})


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _power(base: Fraction, power: Fraction) -> Fraction:
    if abs(power) * (_bits(base) - 1) > _MOST_BITS:
        raise UncomputableError(TOO_LARGE)
    if base == 0 and power < 0:
        raise UncomputableError("it divides by zero")
    if power.denominator == 1:
        return base**power.numerator
    if base < 0:
        raise UncomputableError("it takes a root of a negative number")
    try:
        root = Fraction(float(base) ** float(power))
    except (OverflowError, ZeroDivisionError):
        raise UncomputableError("a root in it is too large or too small") from None
    # So that the cube root of 27 is 3, whatever the last bit of the float.
    neat = root.limit_denominator(1000)
    return neat if abs(neat - root) <= root * _ROOT_ERROR else root


def rounding_step(value: Fraction, step: Fraction) -> Fraction:
    """The last place that is not a trailing zero: 100 for 4,200."""
    while value and (value / (step * 10)).denominator == 1:
        step *= 10
    return step
