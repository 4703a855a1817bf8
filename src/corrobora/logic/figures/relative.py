"""Dates such as "last year", resolved from the date of the text that uses them."""

import calendar
import re
from datetime import date, timedelta

from corrobora.logic.figures.numerals import SMALL
from corrobora.logic.figures.words import any_of

Days = tuple[date, date]  # the first and the last

_MONTH_NAMES = "january february march april may june july august september october november december"
MONTHS = {name: number for number, name in enumerate(_MONTH_NAMES.split(), 1)}
WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
_SHIFTS = {"last": -1, "this": 0, "next": 1}
_NEAR_DAYS = {"yesterday": -1, "last night": -1, "tonight": 0, "this morning": 0, "today": 0, "tomorrow": 1}
_MONTH = any_of(name.title() for name in MONTHS)

RELATIVE = re.compile(
    rf"\b(?:(?P<weekday>{any_of(WEEKDAYS)})\b(?! [A-Z]|,? \d\d? [A-Z]|, [A-Z]\w+ \d)"
    rf"|(?P<near>{any_of([*_NEAR_DAYS, *(word.capitalize() for word in _NEAR_DAYS)])})\b"
    rf"|(?<!the )(?<!his )(?<!her )(?<!its )(?<!their )(?:(?P<month>{_MONTH})(?: of)? )?"
    rf"(?P<shift>[Ll]ast|[Tt]his|[Nn]ext) (?P<span>year|month|week|{_MONTH})\b(?! of)"
    rf"|(?P<count>\d{{1,3}}|(?ai:an?|{any_of(SMALL)})) (?P<unit>day|week|month|year|decade)s? ago\b)"
)


def year_days(first: int, last: int) -> Days:
    return date(first, 1, 1), date(last, 12, 31)


def month_days(year: int, month: int) -> Days:
    """`month` may run past either end of the year."""
    year, index = divmod(year * 12 + month - 1, 12)
    return date(year, index + 1, 1), date(year, index + 1, calendar.monthrange(year, index + 1)[1])


def resolve(match: re.Match[str], today: date) -> Days | None:
    """The days that a match of `RELATIVE` means, or None if they lie outside the calendar."""
    try:
        return _resolve(match, today)
    except (ValueError, OverflowError):
        return None


def _resolve(match: re.Match[str], today: date) -> Days:
    if match["weekday"]:
        return _shifted(today, "day", -((today.weekday() - WEEKDAYS.index(match["weekday"])) % 7))
    if match["near"]:
        return _shifted(today, "day", _NEAR_DAYS[match["near"].lower()])
    if count := match["count"]:
        return _shifted(
            today, match["unit"], -(int(count) if count.isdigit() else SMALL.get(count.lower(), 1))
        )
    shift = _SHIFTS[match["shift"].lower()]
    if month := MONTHS.get(match["span"].lower()):
        within_this_year = (month - today.month) * shift > 0
        return month_days(today.year + (0 if within_this_year else shift), month)
    if match["month"] and match["span"] == "year":
        return month_days(today.year + shift, MONTHS[match["month"].lower()])
    return _shifted(today, match["span"], shift)


def _shifted(today: date, span: str, shift: int) -> Days:
    if span == "decade":
        return year_days(today.year + 10 * shift - 2, today.year + 10 * shift + 2)
    if span == "year":
        return year_days(today.year + shift, today.year + shift)
    if span == "month":
        return month_days(today.year, today.month + shift)
    if span == "week":
        monday = today + timedelta(days=7 * shift - today.weekday())
        return monday - timedelta(days=1), monday + timedelta(days=6)  # weeks may start on Sunday
    day = today + timedelta(days=shift)
    return day, day
