"""Weekdays that do not fit their dates, and ages and spans that do not fit their ends."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from fractions import Fraction

from corrobora.logic.arithmetic.intervals import Interval
from corrobora.logic.arithmetic.outline import Outline, Wording, pattern
from corrobora.logic.arithmetic.rounding import as_result
from corrobora.logic.arithmetic.sums import Sum
from corrobora.logic.figures.bounds import Bound
from corrobora.logic.figures.periods import Anchor, Period
from corrobora.logic.figures.relative import MONTHS, WEEKDAYS, month_days
from corrobora.logic.figures.units import COUNT, YEAR
from corrobora.logic.figures.words import any_of

_WEEKDAY = rf"(?P<weekday>{any_of(WEEKDAYS)})"
_WEEKDAY_BEFORE = re.compile(rf"(?<!and )(?<!to )(?<!or )(?<![-–])\b{_WEEKDAY}(?:,? (?:the )?| \()$")
_WEEKDAY_AFTER = re.compile(
    rf"(?:,| is| was|,? which was| fell on| falls on| will be) a {_WEEKDAY}(?=[,.;]|$)"
)
_MONTH = any_of(name.title() for name in MONTHS)
_MONTH_END = re.compile(
    rf"(?<=\b[Oo]n )(?:(?P<day>29|3[01]) (?P<month>{_MONTH})|(?P<first>{_MONTH}) (?P<second>29|3[01])),? "
    r"(?P<year>(?:19|20)\d\d)\b"
)
_LAST_JULIAN_YEAR = 1923

_PLACE = r"(?:,? (?:in|at|near) (?-i:[A-Z][\w.'’-]*(?:,? [A-Z][\w.'’-]*){0,3}))?,?"
_SUBJECT = r"(?:and|he|she|and he|and she|(?-i:[A-Z][\w'’-]+(?: [A-Z][\w'’-]+)?))"
_AGED = r"(?:aged|at age|at the age of|at) <length>(?: old)?(?=[,.;]|$)"
_BORN = rf"\bborn{_PLACE} (?:on |in )?<@first>{_PLACE}(?: {_SUBJECT})?"
_AGES = [
    pattern(rf"{_BORN} died{_PLACE} (?:on |in )?<@last>{_PLACE} {_AGED}"),
    pattern(rf"{_BORN} died,? (?:aged|at age|at the age of) <length>,? (?:on |in )<@last>"),
    pattern(rf"{_BORN} (?:turned|was) <length>(?: old)?(?: when s?he died)? (?:in|on) <@last>"),
    pattern(rf"\(<@first> ?[-–—] ?<@last>\),? (?:who )?died {_AGED}"),
]
_ENDS = r"from <@first> (?:to|until) <@last>"
_SPANS = [
    pattern(rf"\b(?:for|lasted|lasting|spanned) <length>,? \(?{_ENDS}"),
    pattern(r"\b(?:for|lasted|lasting|spanned) <length> \(<@first> ?[-–] ?<@last>\)"),
    pattern(r"\bthe <length> (?:from|between) <@first> (?:to|and) <@last>"),
    pattern(rf"\b{_ENDS}(?:,| ?[–—]) ?(?:a (?:span|period|term|total) of )?<length>(?=[,.;]|$)"),
    pattern(
        r"^[^@]*<@first>,? (?:and|but)(?: (?!and\b|then\b)[a-z]+){1,3} <length> later,? (?:in|on) <@last>"
    ),
    pattern(
        r"^[^@]*<@first>,? (?:and|but)(?: (?!and\b|then\b)[a-z]+){1,3} (?:in|on) <@last>, <length> later\b"
    ),
    pattern(r"^[^@]*<@last>, <length> after(?: (?!and\b)[a-z]+){1,4} (?:in|on) <@first>(?=[,.;]|$)"),
]
_DAYS_IN = {"day": Fraction(1), "week": Fraction(7), "month": Fraction(487, 16), "year": Fraction(1461, 4)}
_BROKEN_UP = re.compile(
    r"\b(?:and (?:again )?from|again|on and off|intermittent\w*|BCE?|working|business|trading)\b"
)


def check_weekdays(outline: Outline) -> Iterator[Sum]:
    """Only for a date with its year: without one, any weekday is right for some year."""
    for period in outline.figures.values():
        if not (isinstance(period, Period) and period.anchor is Anchor.CALENDAR and period.length == 1):
            continue
        before = _WEEKDAY_BEFORE.search(outline.sentence, max(0, period.start - 20), period.start)
        named = before or _WEEKDAY_AFTER.match(outline.sentence, period.end)
        if named and period.days:
            day = period.days[0]
            span = min(named.start(), period.start), max(named.end(), period.end)
            weekday = WEEKDAYS[day.weekday()]
            if weekday == named["weekday"]:
                yield Sum(span, True, f"{period.text} is a {weekday}.", outline.is_all_of(span))
            elif day.year > _LAST_JULIAN_YEAR or _julian_weekday(day) != named["weekday"]:
                yield Sum(span, False, f"{period.text} is a {weekday}, not a {named['weekday']}.")


def check_month_ends(outline: Outline) -> Iterator[Sum]:
    for match in _MONTH_END.finditer(outline.sentence):
        month, year = match["month"] or match["first"], int(match["year"])
        last = month_days(year, MONTHS[month.lower()])[1].day
        if int(match["day"] or match["second"]) > last and year > _LAST_JULIAN_YEAR:
            yield Sum(match.span(), False, f"There is no {match[0]}: that month has {last} days.")


def _julian_weekday(day: date) -> str:
    year = day.year - (day.month < 3)
    return WEEKDAYS[(day.weekday() + year // 100 - year // 400 - 2) % 7]


def check_spans(outline: Outline) -> Iterator[Sum]:
    if len(outline.figures) < 3 or _BROKEN_UP.search(outline.sentence):
        return
    for patterns, check in ((_AGES, _check_age), (_SPANS, _check_span)):
        for wording in outline.find(*patterns):
            first, last = wording.dates["first"], wording.dates["last"]
            is_dated = (
                first.anchor is last.anchor is Anchor.CALENDAR and max(first.length, last.length) <= 366
            )
            if is_dated and first.days and last.days and first.days[0] <= last.days[1]:
                # The soonest and the latest that each of two dates can mean.
                ends = (first.days[1], last.days[0]), (first.days[0], last.days[1])
                yield from check(wording, *ends)


_Ends = tuple[date, date]


def _check_age(wording: Wording, shortest: _Ends, longest: _Ends) -> Iterator[Sum]:
    age = wording.quantities["length"]
    if age.units[0] in (YEAR, COUNT) and age.bound is Bound.EXACT and not age.upper and age.step == 1:
        low, high = (
            end.year - start.year - (end.timetuple()[1:3] < start.timetuple()[1:3])
            for start, end in (shortest, longest)
        )
        yield _span(
            wording, low <= age.value <= high, f"{low}" if low == high else f"{low} or {high}", "year"
        )


def _check_span(wording: Wording, shortest: _Ends, longest: _Ends) -> Iterator[Sum]:
    length = wording.quantities["length"]
    unit = length.units[0]
    if unit.name in _DAYS_IN:
        # Some writers count both the first day and the last.
        gaps = shortest[1] - shortest[0], longest[1] - longest[0] + timedelta(days=1)
        low, high = (gap.days / _DAYS_IN[unit.name] for gap in gaps)
        claimed = as_result(length) * Interval.around(unit.size)
        if length.bound is Bound.EXACT and unit.size == 1 and length.value < 100 and not length.upper:
            claimed = Interval.around(length.value, length.step * Fraction(9, 10))
        middle = round((low + high) / 2 - Fraction(1, 100))
        yield _span(wording, claimed.meets(Interval(low, high)), f"{middle:,}", unit.name)


def _span(wording: Wording, holds: bool, count: str, unit: str) -> Sum:
    first, last, length = wording.dates["first"], wording.dates["last"], wording.quantities["length"]
    working = f"From {first.text} to {last.text} is {count} {unit}{'' if count == '1' else 's'}"
    return Sum(wording.span, holds, f"{working}." if holds else f"{working}, not {length.text}.")
