"""Dates, each as the stretch of days that it can mean."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from enum import Enum, auto

from corrobora.logic.figures.numerals import ORDINAL, ordinal_value
from corrobora.logic.figures.relative import MONTHS, RELATIVE, Days, month_days, resolve, year_days
from corrobora.logic.figures.units import currency_before, unit_after
from corrobora.logic.figures.words import any_of, before, is_plural, word_after, word_before, word_set

_ANY_LEAP_YEAR = 2000


class Anchor(Enum):
    CALENDAR = auto()  # "5 May 2020", "the 1990s"
    YEARLESS = auto()  # "5 May": `days` lie in an arbitrary leap year
    RELATIVE = auto()  # "yesterday": `days` is None when the text has no date
    WEEKDAY = auto()  # "Tuesday": taken as the latest one


@dataclass(frozen=True)
class Period:
    start: int
    end: int
    text: str
    days: Days | None
    anchor: Anchor = Anchor.CALENDAR
    preposition: str = ""  # as written, one space before `start`
    closes_range: bool = False  # the second date of "from 1961 to 1966"

    @property
    def length(self) -> int:
        """In days; 0 when it could not be resolved."""
        return (self.days[1] - self.days[0]).days + 1 if self.days else 0


_MONTH_NUMBERS = {name[:3]: number for name, number in MONTHS.items()}
_MONTH = (
    rf"(?:{any_of(m.title() for m in MONTHS)}\b|(?:Sept|{any_of(m.title() for m in _MONTH_NUMBERS)})\b\.?)"
)
_YEAR = r"(?:1\d|20)\d\d(?![.,]?\d)"
_DAY = r"(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?\b(?![.,]\d\d\d\b|%)"
_STAGE = r"(?:[Tt]he )?(?:(?P<stage>[Ee]arly|[Mm]id|[Ll]ate)[ -])?"
_DECADES = ["twenties", "thirties", "forties", "fifties", "sixties", "seventies", "eighties", "nineties"]
_YEAR_AFTER = rf"(?:(?: ?, ?| of | )(?P<year>{_YEAR}))?"
# In order of precedence, each with a cheap test of whether it is worth trying.
_PATTERNS = [
    (re.compile(hint), re.compile(rf"(?<![\w.,/]){pattern}"))
    for hint, pattern in [
        (r"-\d\d-", rf"(?P<year>{_YEAR})-(?P<month>\d\d)-(?P<day>\d\d)(?!\d)"),
        (r"\d[/.]\d", rf"(?P<day>\d\d?)(?P<either>[/.])(?P<month>\d\d?)[/.](?P<year>{_YEAR})"),
        (
            _MONTH,
            rf"(?:(?P<from>{_DAY}) ?(?:[-–]|to|and) ?)?(?P<day>{_DAY})"
            rf"(?: of)? (?P<month>{_MONTH}){_YEAR_AFTER}",
        ),
        (_MONTH, rf"(?P<month>{_MONTH}) (?:the )?(?:(?P<from>{_DAY}) ?[-–] ?)?(?P<day>{_DAY}){_YEAR_AFTER}"),
        (_MONTH, rf"(?P<month>{_MONTH})(?:,| of)? (?P<year>{_YEAR})"),
        (
            r"Q\d|quarter|half",
            rf"(?:Q(?P<q>[1-4])|the (?P<nth>first|second|third|fourth|last) (?P<of>quarter|half))"
            rf"(?: of)? (?P<year>{_YEAR})",
        ),
        (r"entury", rf"{_STAGE}(?P<century>(?ai:{ORDINAL}))[ -][Cc]entury\b(?! BC)"),
        (
            r"0['’]?s",
            rf"{_STAGE}(?P<decade>(?:1\d|20)\d0"
            r"|(?:(?<=the )|(?<=the early )|(?<=the late )|['’])[2-9]0)['’]?s\b",
        ),
        (r"ties", rf"[Tt]he (?:(?P<stage>early|mid|late)[ -])?(?P<decade>{any_of(_DECADES)})\b"),
        (r"AD|CE", r"(?:AD (?=\d)|(?=\d{1,4} (?:AD|CE)\b))(?P<year>[1-9]\d{0,3})\b(?: AD| CE)?"),
    ]
]
_LONE_YEAR = re.compile(rf"(?<![\w#])(?<!\d[.,])({_YEAR})(?!\w)(?:[-–/](\d\d)(?![\w%]|[-–/.,]\d))?")
_LONE_MONTH = re.compile(rf"{any_of(m.title() for m in MONTHS)}\b(?! [A-Z])")
_PREPOSITIONS = word_set(
    "in on during before after since until till by from to between through of around circa"
)
_BEFORE_A_YEAR = _PREPOSITIONS - {"to", "of", "by", "around", "from", "between"} | word_set(
    "the a an its his her their early late mid year"
)
_BEFORE_A_COUNT = word_set("than least most nearly almost over under approximately roughly some")
_RANGE_LINK = re.compile(r" ?(?:[-–—/]|--|to|until|till|through) ?")


def find_periods(text: str, today: date | None = None) -> list[Period]:
    """The dates in `text`, in order. Relative ones are resolved from `today`, the text's own date."""
    taken = bytearray(len(text))
    periods = []
    for period in _candidates(text, today):
        if not any(taken[period.start : period.end]):
            taken[period.start : period.end] = b"\1" * (period.end - period.start)
            word = word_before(text, period.start).lstrip("(")
            if before(text, period.start).lower().endswith("prior to "):
                word = text[period.start - 9 : period.start - 1]
            known = word.lower() in _PREPOSITIONS or word.lower() == "prior to"
            periods.append(replace(period, preposition=word if known else ""))
    periods.sort(key=lambda period: period.start)
    for index in range(1, len(periods)):
        opening, closing = periods[index - 1 : index + 1]
        link = text[opening.end : closing.start]
        if _RANGE_LINK.fullmatch(link) or (link == " and " and opening.preposition.lower() == "between"):
            periods[index] = replace(closing, closes_range=True)
    return periods


def _candidates(text: str, today: date | None) -> Iterator[Period]:
    for hint, pattern in _PATTERNS:
        for match in pattern.finditer(text) if hint.search(text) else ():
            parts = {name: value for name, value in match.groupdict().items() if value}
            try:
                days = _calendar_days(parts)
            except ValueError:  # 31 February
                continue
            anchor = Anchor.YEARLESS if "month" in parts and "year" not in parts else Anchor.CALENDAR
            yield Period(*match.span(), match[0], days, anchor)
    for match in RELATIVE.finditer(text):
        anchor = Anchor.WEEKDAY if match["weekday"] else Anchor.RELATIVE
        yield Period(*match.span(), match[0], resolve(match, today) if today else None, anchor)
    for match in _LONE_YEAR.finditer(text):
        if _is_year(text, match):
            year = int(match[1])
            yield Period(*match.span(1), match[1], year_days(year, year))
            if match[2]:
                year += (int(match[2]) - year) % 100
                yield Period(*match.span(2), match[2], year_days(year, year))
    for match in _LONE_MONTH.finditer(text):
        if word_before(text, match.start()).lower() in _PREPOSITIONS | {"early", "late", "and"}:
            days = month_days(_ANY_LEAP_YEAR, MONTHS[match[0].lower()])
            yield Period(*match.span(), match[0], days, Anchor.YEARLESS)


def _is_year(text: str, match: re.Match[str]) -> bool:
    previous = word_before(text, match.start()).lower()
    if currency_before(text, match.start())[0] or previous in _BEFORE_A_COUNT:
        return False
    if previous in _BEFORE_A_YEAR and text[match.end() : match.end() + 1] != "-":
        return True
    if unit_after(text, match.end())[0]:
        return False
    # "hired 1500 nurses", but "Fenn's 2019 results"
    return not is_plural(word_after(text, match.end())) or previous.endswith(("'s", "’s")) or bool(match[2])


def _calendar_days(parts: dict[str, str]) -> Days:
    if "century" in parts:
        first = (ordinal_value(parts["century"]) - 1) * 100
        return _stage(max(first, 1), first + 100, parts)
    if decade := parts.get("decade", "").lstrip("'’"):
        first = 1920 + 10 * _DECADES.index(decade) if decade in _DECADES else int(decade)
        first += 1900 if first < 100 else 0
        # "The 1800s" may be a century.
        return _stage(first, first + (99 if first % 100 == 0 and first < 2000 else 9), parts)
    year = int(parts.get("year", _ANY_LEAP_YEAR))
    if "q" in parts or "nth" in parts:
        months = 6 if parts.get("of") == "half" else 3
        nth = (
            12 // months if parts.get("nth") == "last" else int(parts.get("q") or ordinal_value(parts["nth"]))
        )
        return month_days(year, (nth - 1) * months + 1)[0], month_days(year, nth * months)[1]
    if "month" not in parts:
        return year_days(year, year)
    month = _MONTH_NUMBERS.get(parts["month"][:3].lower()) or int(parts["month"])
    if "day" not in parts:
        return month_days(year, month)
    day, opening = (int(text.rstrip("stndrh")) for text in (parts["day"], parts.get("from", parts["day"])))
    if "either" in parts:
        # 03/04/2020 is read both ways, and so covers the days between the readings.
        orders = [(m, d) for m, d in ((month, day), (day, month)) if m <= 12]
        readings = [date(year, m, d) for m, d in orders]
        return min(readings), max(readings)
    return date(year, month, min(opening, day)), date(year, month, day)


def _stage(first: int, last: int, parts: dict[str, str]) -> Days:
    """Early, mid and late overlap, as they do in use."""
    low, high = {"early": (0, 45), "mid": (25, 80), "late": (60, 100)}.get(
        parts.get("stage", "").lower(), (0, 100)
    )
    return year_days(first + (last - first) * low // 100, first + (last - first) * high // 100)
