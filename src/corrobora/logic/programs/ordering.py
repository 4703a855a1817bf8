"""Settle a step that only compares two dates or two amounts: "1921 is earlier than 1964"."""

import re

from corrobora.logic.figures import Quantity, find_periods, find_quantities
from corrobora.logic.figures.agreement import Agreement, compare_quantities
from corrobora.logic.figures.bounds import Bound
from corrobora.logic.figures.changes import in_one_unit
from corrobora.logic.figures.periods import Anchor

_BY_DATE = {"earlier than": -1, "before": -1, "later than": 1, "after": 1}
_BY_SIZE = {"less than": -1, "fewer than": -1, "smaller than": -1, "more than": 1, "greater than": 1}
_WITHOUT_AN_OPEN_END = {Bound.EXACT, Bound.ABOUT, Bound.NEARLY}
_ORDER = re.compile(rf"(.+?) (?:is|was) ({'|'.join(_BY_DATE | _BY_SIZE)}) (.+?)\.?")


def is_ordering(template: str) -> bool:
    """Whether the step compares two earlier answers and says nothing else."""
    match = _ORDER.fullmatch(template)
    return bool(match and all(re.fullmatch(r"\{\w+\}", side) for side in (match[1], match[3])))


def in_order(statement: str) -> bool | None:
    """None unless both sides are figures of one kind that lie plainly apart."""
    if not (match := _ORDER.fullmatch(statement)):
        return None
    left, relation, right = match.groups()
    sign = _date_order(left, right) if relation in _BY_DATE else _size_order(left, right)
    return sign == (_BY_DATE | _BY_SIZE)[relation] if sign else None


def _date_order(*sides: str) -> int:
    found = [find_periods(f"in {side}") for side in sides]
    days = [one[0].days for one in found if len(one) == 1 and one[0].anchor is Anchor.CALENDAR]
    match days:
        case [(first_start, first_end), (second_start, second_end)]:
            return (first_start > second_end) - (first_end < second_start)
    return 0


def _size_order(*sides: str) -> int:
    # A noun after a bare number keeps it from being read as a year.
    match [find_quantities(f"{side} items" if side.isdigit() else side) for side in sides]:
        case [[first], [second]] if _are_comparable(first, second) and (values := in_one_unit(first, second)):
            return (values[0] > values[1]) - (values[0] < values[1])
    return 0


def _are_comparable(first: Quantity, second: Quantity) -> bool:
    bounds = {first.bound, second.bound}
    if first.upper or second.upper or first.per != second.per or not bounds <= _WITHOUT_AN_OPEN_END:
        return False
    kindest = max(compare_quantities(first, second), compare_quantities(second, first))
    # Rounding or a conversion of units may be all that sets two figures apart.
    is_exact = bounds == {Bound.EXACT} and first.units == second.units and kindest is not Agreement.AGREES
    return is_exact or kindest is Agreement.CONFLICTS
