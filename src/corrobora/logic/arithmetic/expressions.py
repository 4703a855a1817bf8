"""Evaluate one side of an equation over exact fractions. Nothing is ever run as code."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from corrobora.logic.arithmetic.intervals import TOO_LARGE, Interval, UncomputableError
from corrobora.logic.arithmetic.tokens import Number, Token

MOST_TOKENS = 500
MOST_NESTING = 30
_PI = Fraction(3141592653589793, 10**15)
_SCHOOL_PI = Interval(Fraction(314, 100), Fraction(22, 7))
_POWERS = {"²": 2, "³": 3}


class MalformedError(Exception):
    """The tokens are no expression."""


@dataclass(frozen=True)
class Convention:
    """One way to read notation that writers use differently."""

    percents: bool = True
    """Otherwise a percent sign only labels its number, as in "20 / 80 × 100 = 25%"."""
    scales: bool = True
    """Otherwise "million" only labels its number, as in "4 + 5 = 9 million"."""
    tight: bool = False
    """Unspaced fractions and products come first, as in "6 ÷ 1/2" and "6 / 2(1 + 2)"."""
    dotted_thousands: bool = False

    def unit(self, number: Number) -> Fraction:
        """What the digits are multiplied by."""
        size = Fraction(number.scale if self.scales else 1, 100 if number.percent and self.percents else 1)
        return size * 1000 if self.dotted_thousands and number.step * 1000 == 1 else size


def evaluate(tokens: Sequence[Token], convention: Convention, *, rounded: bool = False) -> Interval:
    """With `rounded`, a decimal that looks rounded stands for all that rounds to it."""
    if len(tokens) > MOST_TOKENS:
        raise UncomputableError(f"it has more than {MOST_TOKENS} numbers and signs")
    parser = _Parser(tokens, convention, rounded)
    value = parser.sum(0)
    if parser.at < len(tokens):
        raise MalformedError
    return value


class _Parser:
    def __init__(self, tokens: Sequence[Token], convention: Convention, rounded: bool) -> None:
        self._tokens, self._convention, self._rounded = tokens, convention, rounded
        self.at = 0

    def sum(self, depth: int) -> Interval:
        value = self._product(depth)
        while sign := self._take("+", "-"):
            term = self._product(depth)
            value = value + term if sign == "+" else value - term
        return value

    def _product(self, depth: int, *, only_tight: bool = False) -> Interval:
        def factor() -> Interval:
            groups = self._convention.tight and not only_tight
            return self._product(depth, only_tight=True) if groups else self._power(depth)

        value = factor()
        while self._next() in ("*", "/", "(", "√", "π"):
            sign = self._tokens[self.at]
            if only_tight and (sign.text == "*" or sign.start > self._tokens[self.at - 1].end):
                break
            self._take("*", "/")
            value = value / factor() if sign.text == "/" else value * factor()
        return value

    def _power(self, depth: int) -> Interval:
        if depth > MOST_NESTING:
            raise UncomputableError(f"it is nested more than {MOST_NESTING} deep")
        if self._take("-"):
            return -self._power(depth + 1)
        if self._take("√"):
            root = Interval.around(Fraction(1, 2))
            return (self._atom(depth) if self._next() == "(" else self._power(depth + 1)) ** root
        value = self._atom(depth)
        if sign := self._take(*_POWERS):
            return value ** Interval.around(_POWERS[sign])
        return value ** self._power(depth + 1) if self._take("^") else value

    def _atom(self, depth: int) -> Interval:
        if self._take("("):
            value = self.sum(depth + 1)
            if not self._take(")"):
                raise MalformedError
            return value
        if self._take("π"):
            return _SCHOOL_PI if self._rounded else Interval.around(_PI)
        number = self._tokens[self.at].number if self.at < len(self._tokens) else None
        if number is None:
            raise MalformedError
        if number.too_large:
            raise UncomputableError(TOO_LARGE)
        self.at += 1
        unit = self._convention.unit(number)
        margin = number.step / 2 if self._rounded and _looks_rounded(number) else 0
        return Interval.around(number.digits * unit, margin * unit)

    def _next(self) -> str:
        return self._tokens[self.at].text if self.at < len(self._tokens) else ""

    def _take(self, *signs: str) -> str:
        if (sign := self._next()) not in signs:
            return ""
        self.at += 1
        return sign


def _looks_rounded(number: Number) -> bool:
    """ "1.2" and "0.25" are as a rule meant exactly; "0.33", "16.667" and "4.2 million" are not."""
    if number.step in (0, 1):
        return False
    places = number.digits / number.step
    is_short = places < 100 and (places % 5 == 0 or number.step * 10 == 1)
    return number.scale > 1 or not is_short
