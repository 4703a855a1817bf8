"""Reasons not to call an unequal equation wrong: it may be meant in another way than it computes."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations, pairwise

from corrobora.logic.arithmetic.equality import PLAIN, may_be_equal
from corrobora.logic.arithmetic.expressions import MalformedError, evaluate
from corrobora.logic.arithmetic.sides import COMPUTING, Side
from corrobora.logic.arithmetic.tokens import Token
from corrobora.logic.figures.units import READINGS
from corrobora.logic.figures.words import FUNCTION_WORDS, stem, word_set

_OTHER_RULES = re.compile(
    r"\b(?:mod|modul\w+|binary|base[ -](?:\d|two)\w*|hex\w*|octal|boolean|overflow\w*"
    r"|javascript|concatenat\w+|synerg\w+|puzzle|riddle)\b",
    re.IGNORECASE,
)
_NO_PLAIN_RESULT = re.compile(r"[^.;=]{0,25}?\b(?:remainder|left over|clock|[ap]\.?m\b|r ?\d)", re.IGNORECASE)
_SUPPOSING = word_set("if whether unless when not like than")
_CONNECTIVES = word_set("therefore hence yes indeed clearly answer")
# What a change of unit that the writer left unsaid multiplies by.
_UNIT_FACTORS = (3, 7, 12, 16, 24, 52, 60, 100, 365, 1000, 3600)
# A result this near to the computed one is a slip, not another unit.
_NEAR_SUM, _NEAR_PRODUCT = Fraction(51, 50), Fraction(7, 5)


def is_complete(left: Side, right: Side, tokens: Sequence[Token]) -> bool:
    """Whether nothing beside the two sides takes part in the calculation, such as an unknown."""
    before = tokens[max(0, left.first - 2) : left.first]
    after = tokens[right.stop] if right.stop < len(tokens) else None
    if before and before[-1].text != "|":
        last = before[-1]
        touches = last.end == tokens[left.first].start
        if last.kind in ("number", "unknown") or (last.kind == "sign" and last.text != "("):
            return False
        if last.kind == "word" and (
            touches or (left.tokens[0].text == "-" and last.text not in FUNCTION_WORDS)
        ):
            return False
        if last.text in COMPUTING or (last.text in ("of", "(") and _computes(before[0])):
            return False
    if after and (after.number or (after.kind == "unknown" and after.text not in ("|", "✓", "✔"))):
        return False
    return not COMPUTING.intersection(
        word for side in (left, right) for label in side.labels for word in label
    )


def _computes(token: Token) -> bool:
    return (
        token.text in COMPUTING
        or token.kind in ("unknown", "number")
        or token.text in ("+", "-", "*", "/", ")")
    )


def is_in_doubt(left: Side, right: Side, tokens: Sequence[Token], line: str) -> bool:
    before = tokens[left.first - 1] if left.first else None
    after = tokens[right.stop : right.stop + 3]
    is_worded = tokens[right.first - 1].text.startswith("is")
    return (
        left.is_figure
        or bool(_OTHER_RULES.search(line, max(0, left.tokens[0].start - 200), right.tokens[-1].end + 100))
        or bool(_NO_PLAIN_RESULT.match(line, right.tokens[-1].end))
        or (before is not None and _is_named_or_supposed(before, left, line))
        or (is_worded and (any(right.labels) or any(token.kind != "stop" for token in after[:1])))
        or _goes_on(after)
        or _is_other_notation(left, right)
        or _may_change_units(left, right)
        or _is_partly_equal(left, right)
    )


def _is_named_or_supposed(before: Token, left: Side, line: str) -> bool:
    """ "Rooms 1 + 2 = 40 seats" names two rooms."""
    if before.kind != "word" or before.text in _CONNECTIVES | FUNCTION_WORDS - _SUPPOSING:
        return False
    is_list = set(left.signs) <= {"+", "-"} and not _currencies(left)
    counts_up = all(b.digits - a.digits == 1 for a, b in pairwise(left.numbers))
    return before.text in _SUPPOSING or (is_list and (counts_up or line[before.start].isupper()))


def _goes_on(after: Sequence[Token]) -> bool:
    """ "= 1 hour and 30 minutes", "= 3 out of 4"."""
    links = ("and", "out", "of", "in", "to", "or")
    rest = [token for token in after if token.text not in links]
    return bool(after) and after[0].text in links[:2] and any(token.number for token in rest[:1])


def _is_other_notation(left: Side, right: Side) -> bool:
    """Ranges, scores, dates and shares: "18-24 = 35%", "2019/20 = 45", "1/4 = 25 people", "100 + 10%"."""
    percents = {number.percent for number in left.numbers}
    if len(percents) > 1 and {"+", "-"} & set(left.signs):
        return True
    unspaced = all(a.end == b.start for a, b in pairwise(left.tokens))
    if not unspaced or set(left.signs) not in ({"-"}, {"/"}, {"*"}) or len(left.tokens) > 5:
        return False
    first, last, result = left.numbers[0], left.numbers[-1], right.numbers[0]
    if left.signs[0] == "*":  # a size with its price
        return bool(result.currency) and not any(number.currency for number in left.numbers)
    is_season = 1900 <= first.digits <= 2100 and (last.digits - first.digits) % 100 == 1
    if is_season or len(left.numbers) > 2:
        return True
    if left.signs[0] == "-":
        return first.digits < last.digits or (first.digits < 10 and any(right.labels))
    return first.digits < last.digits and right.is_figure and result.digits >= 1 and not result.percent


def _may_change_units(left: Side, right: Side) -> bool:
    """ "3 dimes + 2 nickels = 40 cents" and "3 × 20 minutes = 1 hour" are right."""
    ours, theirs = _units(left), _units(right)
    named = [{stem(word) for word in label} for label in ours if label]
    value, stated = (evaluate(side.tokens, PLAIN).middle for side in (left, right))
    ratio = max(value / stated, stated / value) if value * stated > 0 else Fraction(10**6)
    known = {READINGS[word][0] for label in [*ours, *theirs] for word in label if word in READINGS}
    mixed = {a.dimension for a, b in combinations(known, 2) if a.dimension == b.dimension}
    adds = bool({"+", "-"} & set(left.signs))
    currencies = {unit.dimension for unit in known if unit.dimension.startswith("money")}
    if mixed - {"time"} or (mixed and adds) or len(currencies) > 1:
        return True
    if adds and any(not a & b for a, b in pairwise(named)):
        return bool(known) or ratio > _NEAR_SUM
    is_renamed = named and theirs[0] and not any(stem(theirs[0][0]) in label for label in named)
    if mixed or is_renamed:
        return ratio > _NEAR_PRODUCT
    has_units = bool(named or known)
    return has_units and any(abs(ratio / factor - 1) < Fraction(1, 100) for factor in _UNIT_FACTORS)


def _units(side: Side) -> list[list[str]]:
    return [
        [word for word in (number.currency, *label) if word and word not in FUNCTION_WORDS]
        for number, label in zip(side.numbers, side.labels, strict=True)
    ]


def _currencies(side: Side) -> list[str]:
    return [number.currency for number in side.numbers if number.currency]


def _is_partly_equal(left: Side, right: Side) -> bool:
    """A dash may be punctuation ("Step 1 - 3 + 4 = 7"), and a chain may run on ("3 + 4 = 7 × 2 = 14")."""
    lefts = [Side(left.tokens[at + 1 :]) for at, token in enumerate(left.tokens[:2]) if token.text == "-"]
    rights = [
        Side(right.tokens[:at]) for at, token in enumerate(right.tokens[:3]) if at and token.kind == "sign"
    ]
    pairs = [(one, right) for one in lefts if len(one.numbers) > 1] + [(left, one) for one in rights]
    try:
        return any(may_be_equal(*pair, hedged=False) for pair in pairs)
    except MalformedError:
        return True
