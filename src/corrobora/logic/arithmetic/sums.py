"""What checking one sum finds."""

from dataclasses import dataclass
from decimal import Context
from fractions import Fraction

from corrobora.documents import Span

_DIGITS = 30
_PLACES = 4


@dataclass(frozen=True)
class Sum:
    span: Span
    holds: bool | None
    """None when it could not be computed; `working` then says why."""
    working: str
    stands_alone: bool = False
    """True or false whatever the world is like, as "7 × 8 = 56" is and "sales rose from 80 to 100" is not."""


def show(value: Fraction, step: Fraction = Fraction(1)) -> str:
    """A computed value, to a few places more than `step`. "…" marks digits that were cut off."""
    decimal = Context(prec=_DIGITS).divide(value.numerator, value.denominator)
    if value and not -_DIGITS // 2 < decimal.adjusted() < _DIGITS:
        return f"{decimal:.12e}"
    whole, _, places = f"{decimal:,f}".partition(".")
    zeros = len(places) - len(places.lstrip("0")) if abs(value) < 1 else 0
    kept = max(min(step.denominator.bit_length() // 3, _DIGITS), zeros) + _PLACES
    return f"{whole}.{places[:kept]}{'…' if places[kept:] else ''}" if places else whole
