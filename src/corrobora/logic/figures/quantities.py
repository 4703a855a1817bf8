"""Quantities: a numeral with its unit, its bound and what it counts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from corrobora.logic.figures import units
from corrobora.logic.figures.bounds import Bound, read_bound
from corrobora.logic.figures.numerals import Form, Numeral, find_numerals, scaled
from corrobora.logic.figures.periods import Period, find_periods
from corrobora.logic.figures.units import COUNT, PERCENT, RANK, TIMES, YEAR, Unit
from corrobora.logic.figures.words import (
    FUNCTION_WORDS,
    before,
    is_plural,
    word_after,
    word_before,
    word_set,
)


@dataclass(frozen=True)
class Quantity:
    start: int  # the span takes in the bound and the unit: "about 5 km"
    end: int
    text: str
    value: Fraction  # a share is in percent
    step: Fraction  # the last place written
    units: tuple[Unit, ...] = (COUNT,)  # every reading: a pound is mass or money
    bound: Bound = Bound.EXACT
    upper: Fraction | None = None  # the top of a range that starts at `value`
    form: Form = Form.CARDINAL
    counted: tuple[str, ...] = ()  # the words that follow: "bus", "drivers"
    per: str = ""  # what a rate is for: "day", "100000"
    incidental: bool = False  # often no figure at all: "one", "first", "a year"
    out_of: tuple[Fraction, Fraction] | None = None  # 30 and 120 for "30 of 120"

    def measures(self, dimension: str) -> bool:
        return any(unit.dimension == dimension for unit in self.units)


_MULTIPLES: dict[str, int | Fraction] = {
    "doubl": 2,
    "twice": 2,
    "tripl": 3,
    "trebl": 3,
    "thrice": 3,
    "quadrupl": 4,
    "halv": Fraction(1, 2),
}
_WORDED = re.compile(
    r"\b(?:(?P<multiple>doubl|tripl|trebl|quadrupl|halv)(?:ed|ing|es?(?= (?:the|that|what|its|in|by)\b))"
    r"|(?P<adverb>twice|thrice)|(?P<fold>two|three|four|five|six|seven|eight|nine|ten)fold"
    r"|an?(?= (?:decade|century|year|month|week|fortnight|day|hour|minute|mile|kilomet|tonne)))\b"
)
_FOLDS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_LABELS = word_set(
    "type phase stage grade chapter page section article figure table version level route "
    "season episode series volume room category factor protein receptor top"
)
_RANKED = re.compile(r"(?:\b[Nn]o\. ?|\bnumber[ -]|#)$")
_AGED = re.compile(r"\b(?:[Aa]ged?|age of|turned) $")
_RANGE_LINK = re.compile(r" ?(?:[-–—]|to|or) ?")
_SHARE_LINK = re.compile(r"[ -](?:in|(?:[a-z]+ )?(?:out[ -])?of)[ -](?:every |the |its |their |all )?")
_FOLLOWING = re.compile(r"(?: of(?: the| all| its| their)?)?((?:[ -][^\W\d_]+){1,3})")
_CLOCK = re.compile(r" ?(?:[ap]\.?m\b|o['’]clock)", re.IGNORECASE)
_OF_A = re.compile(r"(?: of)? an?(?= )")
_DECADE_OF_LIFE = re.compile(r"(?<=\b[1-9]0)['’]?s\b")
_MULTIPLIES = re.compile(r" (?:as|the|that|more|less|fewer|\w+er than)\b")
_NOT_AN_AMOUNT = re.compile(r"\d+G\b|9[059] ?% ?(?:CI|confidence)\b")
_IN_A_SCORE = re.compile(r"(?<=\d[-–])\d|\d+[-–]\d")
_AND_A_HALF = re.compile(r" and a half\b")
_COMPOUND = {
    ("foot", "inch"),
    ("hour", "minute"),
    ("minute", "second"),
    ("year", "month"),
    ("pound", "ounce"),
}
_PARTS_IN = {"inch": 12, "minute": 60, "second": 60, "month": 12, "ounce": 16}


def find_quantities(text: str) -> list[Quantity]:
    """The quantities in `text`, in order. Dates and figures inside names are left out."""
    return quantities_outside(text, find_periods(text))


def quantities_outside(text: str, periods: Sequence[Period]) -> list[Quantity]:
    taken = {position for period in periods for position in range(period.start, period.end)}
    read: list[tuple[Numeral, Quantity]] = []
    for numeral in find_numerals(text):
        if numeral.start in taken or (read and numeral.start < read[-1][1].end):
            continue
        if quantity := _with_unit(text, numeral):
            joined = _joined(text, *read[-1], numeral, quantity) if read else None
            if joined:
                read.pop()
            read.append((numeral, joined or quantity))
    found = [quantity for _, quantity in read]
    taken.update(position for quantity in found for position in range(quantity.start, quantity.end))
    found = [q for q in found if q.upper or q.units != (COUNT,) or not _IN_A_SCORE.match(text, q.start)]
    found += [quantity for quantity in _worded(text) if quantity.start not in taken]
    return [_finished(text, quantity) for quantity in sorted(found, key=lambda quantity: quantity.start)]


def _with_unit(text: str, numeral: Numeral) -> Quantity | None:
    value, step, end = numeral.value, numeral.step, numeral.end
    written = text[numeral.start : end]
    readings, start = units.currency_before(text, numeral.start)
    if not readings and numeral.form is not Form.ORDINAL:
        article = _OF_A.match(text, end) if numeral.form is Form.FRACTION else None
        readings, unit_end = units.unit_after(text, article.end() if article else end)
        end = unit_end if readings else end
    if _is_part_of_name(text, start, end, written, has_unit=bool(readings)) and not _DECADE_OF_LIFE.match(
        text, end
    ):
        return None
    previous = before(text, start)
    if numeral.form is Form.ORDINAL:
        readings = (RANK,)
    elif not readings and (ranked := _RANKED.search(previous)):
        readings, start = (RANK,), start - len(ranked[0])
    elif not readings and numeral.form is Form.FRACTION:
        if written.lower().endswith("half") and _NO_SHARE.search(previous):
            return None
        readings, value, step = (PERCENT,), value * 100, Fraction(1)
    elif not readings and _AGED.search(previous):
        readings = (YEAR, COUNT)
    if sign := re.search(r"(?:(?<![^ (])[-−]|\bminus )$", previous):
        value, start = -value, start - len(sign[0])
    if half := _AND_A_HALF.match(text, end):
        value, step, end = value + Fraction(1, 2), Fraction(1, 2), half.end()
    if decade := _DECADE_OF_LIFE.match(text, end):
        return Quantity(start, decade.end(), "", value, step, (YEAR, COUNT), upper=value + 9)
    incidental = written.lower() in ("one", "first") and (
        not readings or RANK in readings or COUNT in readings
    )
    if readings == (TIMES, COUNT) and _MULTIPLIES.match(text, end):
        readings = (TIMES,)
    return Quantity(
        start, end, "", value, step, readings or (COUNT,), form=numeral.form, incidental=incidental
    )


_NO_SHARE = re.compile(r"\b(?:first|second|latter|last|other|his|her|their|\w+ern|and)[ -]$")


def _is_part_of_name(text: str, start: int, end: int, written: str, *, has_unit: bool) -> bool:
    window = before(text, start)
    if window[-1:].isalnum() or text[end : end + 1].isalnum() or _CLOCK.match(text, end):
        return True
    previous, following = word_before(text, start), word_after(text, end)
    if (previous in _LABELS and not has_unit) or _NOT_AN_AMOUNT.match(text, start):
        return True
    if written[0].isalpha():
        mid_sentence = previous[-1:].isalpha()
        return written[0].isupper() and (mid_sentence or following.istitle()) and not is_plural(following)
    if re.search(r"(?:[A-Za-z][-‐]|\d[:/])$", window[-2:]):
        return not re.search(r"\b(?:to|in|top|under|over)-$", window)
    if has_unit or not written.isdigit() or is_plural(following):
        return False
    is_name = previous[:1].isupper() and previous.isalpha() and previous.lower() not in FUNCTION_WORDS
    return is_name and previous not in ("Aged", "Age", "Exactly", "Number")


def _joined(
    text: str, opening: Numeral, left: Quantity, closing: Numeral, right: Quantity
) -> Quantity | None:
    """One quantity made of two numerals: a range, a share, or feet and inches."""
    link = text[left.end : right.start]
    if len(link) > 30 or left.upper or left.out_of or Form.ORDINAL in (left.form, right.form):
        return None
    both = replace(right, start=left.start, incidental=False)
    if (
        left.units == right.units == (COUNT,)
        and _SHARE_LINK.fullmatch(link)
        and 0 <= left.value < right.value
        and not (left.incidental and link.startswith(" of"))
    ):
        share = (left.value, right.value)
        value = 100 * left.value / right.value
        return replace(
            both, value=value, step=Fraction(1), units=(PERCENT,), form=Form.FRACTION, out_of=share
        )
    if link == " " and left.units[0].name == "foot" and right.units == (COUNT,) and right.value < 12:
        end = right.end + (len(" in") if word_after(text, right.end) == "in" else 0)
        return replace(left, end=end, value=left.value + right.value / 12, step=Fraction(1, 12))
    if link in (" ", " and ", ", ") and (left.units[0].name, right.units[0].name) in _COMPOUND:
        part = Fraction(1, _PARTS_IN[right.units[0].name])
        return replace(both, value=left.value + right.value * part, step=part, units=left.units)
    previous = word_before(text, left.start).lower()
    is_range = (link == " and " and previous == "between") or _RANGE_LINK.fullmatch(link)
    is_change = previous == "from" and not re.search(r"\b(?:rang|var)\w+ from $", before(text, left.start))
    if not is_range or is_change or ((COUNT,) not in (left.units, right.units) and left.units != right.units):
        return None
    if opening.scale == 1 and opening.value * closing.scale < closing.value:  # "4 to 5 million"
        left = replace(left, value=scaled(opening, closing.scale).value)
    if left.value >= right.value:
        return None
    start = left.start - len("between ") if previous == "between" else left.start
    readings = left.units if right.units == (COUNT,) else right.units
    return replace(both, start=start, value=left.value, upper=right.value, units=readings)


def _worded(text: str) -> Iterator[Quantity]:
    """Figures with no numeral: "doubled", "twice", "a decade"."""
    for match in _WORDED.finditer(text):
        start, end = match.span()
        if match.lastgroup:
            word = match[match.lastgroup]
            value = Fraction(_MULTIPLES.get(word) or _FOLDS.index(word) + 2)
            counts = match["adverb"] and not _MULTIPLIES.match(text, end)
            readings = (TIMES, COUNT) if counts else (TIMES,)
            yield Quantity(start, end, "", value, Fraction(1), readings, form=Form.FRACTION)
            continue
        measures, end = units.unit_after(text, end)
        if measures and (half := _AND_A_HALF.match(text, end)):
            yield Quantity(start, half.end(), "", Fraction(3, 2), Fraction(1, 2), measures)
        elif measures and word_before(text, start) in _BEFORE_A_LENGTH:  # not the rate in "£5 a week"
            yield Quantity(start, end, "", Fraction(1), Fraction(1), measures, incidental=True)
    for match in _MAJORITY.finditer(text):
        half_of_all = Quantity(*match.span(), "", Fraction(50), Fraction(1), (PERCENT,), form=Form.FRACTION)
        if match["most"] is None or is_plural(word_after(text, match.end())) or match["of"]:
            yield replace(half_of_all, bound=Bound.OVER, incidental=True)


_MAJORITY = re.compile(r"\b(?:(?:[Aa]|[Tt]he) majority(?= of)|(?<!the )(?P<most>[Mm]ost)(?=(?P<of> of )?))\b")
_BEFORE_A_LENGTH = word_set(
    "for than over under nearly almost about around took lasted spent after within least"
)


_RATE = re.compile(
    r"(?: [a-z]+){0,2}?(?:(?: per |/)(?P<per>[a-z]+|\d[\d,]*\d)"
    r"| (?:an?|each|every) (?P<every>hour|day|week|month|year)\b"
    r"| (?P<adverb>hourly|daily|weekly|monthly|yearly|annually))"
)
_RATE_WORDS = {"daily": "day", "annually": "year", "annum": "year", "capita": "person", "head": "person"}


def _denominator(text: str, end: int) -> str:
    match = _RATE.match(text, end)
    word = match[str(match.lastgroup)] if match else ""
    return _RATE_WORDS.get(word, word.removesuffix("ly").replace(",", ""))


def _finished(text: str, quantity: Quantity) -> Quantity:
    bound, start, end = read_bound(text, quantity.start, quantity.end)
    counted: list[str] = []
    following = _FOLLOWING.match(text, end)
    for word in re.split("[ -]", following[1][1:]) if following else ():
        if word.lower() in FUNCTION_WORDS:
            break
        counted.append(word)
        if is_plural(word):
            break
    # In "the two schools" the number only points at things already known.
    points = text[start].isalpha() and quantity.value < 10 and word_before(text, start).lower() == "the"
    return replace(
        quantity,
        start=start,
        end=end,
        text=text[start:end],
        bound=quantity.bound if bound is Bound.EXACT else bound,
        counted=tuple(counted),
        per=_denominator(text, end),
        incidental=quantity.incidental
        or word_before(text, start) == "per"
        or (points and quantity.units == (COUNT,)),
    )
