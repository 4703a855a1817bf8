"""Figures that the evidence implies without stating: changes, shares, totals and durations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations, permutations

from corrobora.logic.figures.aboutness import likeness, same_noun
from corrobora.logic.figures.bounds import Bound
from corrobora.logic.figures.changes import (
    Change,
    Role,
    direction_of,
    find_changes,
    in_one_unit,
    is_plain_amount,
    role_of,
)
from corrobora.logic.figures.events import is_of_a_life
from corrobora.logic.figures.findings import Edit
from corrobora.logic.figures.numerals import Form, spell
from corrobora.logic.figures.periods import Anchor, Period
from corrobora.logic.figures.quantities import Quantity
from corrobora.logic.figures.reading import Mention, Reading
from corrobora.logic.figures.relative import year_days
from corrobora.logic.figures.sides import find_sides, subject_of
from corrobora.logic.figures.units import COUNT, DAY, MONTH, PERCENT, POINTS, TIMES, YEAR, Unit
from corrobora.logic.figures.words import before, word_before

# Among more figures than this, some pair or sum would fit any claim by chance.
_MOST_TERMS = 6
CERTAIN = 10.0  # the likelihood of a figure that the claim itself says how to compute


@dataclass(frozen=True)
class Derived:
    quantity: Quantity  # its text fits the place of the claimed figure
    working: str
    refutes: bool  # sure enough of what the claim means to count against it
    likelihood: float = 2.0
    reversal: Edit | None = None  # the claim has the direction wrong


def derive(claimed: Mention[Quantity], claim: Reading, evidence: Reading) -> list[Derived]:
    quantity = claimed.figure
    if quantity.incidental and quantity.units == (COUNT,):
        return []
    derived = list(_durations(quantity, claim, evidence))
    if gaps := list(_gaps(quantity, claim.text, evidence)):
        return gaps
    role = role_of(claim.text, quantity)
    if role is Role.EITHER:
        sizes = (
            size for change in find_changes(claim, evidence) for size in _sizes(quantity, claim.text, change)
        )
        derived += (replace(size, refutes=False) for size in sizes)
    if quantity.measures("times") or role is Role.CHANGE:
        derived += _restated_multiples(quantity, evidence)
        for change in find_changes(claim, evidence):
            score = 1 + max(likeness(claimed, change.earlier), likeness(claimed, change.later), 0)
            derived += (replace(d, likelihood=score) for d in _sizes(quantity, claim.text, change))
        return derived
    return [*derived, *_shares(quantity, evidence), *_totals(claimed, claim, evidence)]


def _computed(value: Fraction, unit: Unit, text: str) -> Quantity:
    return Quantity(0, 0, text, value, Fraction(1, 100), (unit,))


def written_like(value: Fraction, model: Quantity) -> str:
    """`value` with the currency sign or the unit that `model` is written with."""
    match = re.search(
        r"([$£€¥₹]?)[\d.,]*\d(?: ?(?:[mb]illion|trillion|thousand|bn)\b|(?<=\d)[mk]\b)?", model.text
    )
    if not match:
        return spell(value) + ("" if model.units == (COUNT,) else " " + model.text.split()[-1])
    scale, name = next(((s, n) for s, n in ((10**9, " billion"), (10**6, " million")) if value >= s), (1, ""))
    return f"{match[1]}{spell(value / scale)}{name}{model.text[match.end() :]}"


def _sizes(quantity: Quantity, claim: str, change: Change) -> Iterator[Derived]:
    """The change, measured as the claim measures it."""
    gap = abs(change.new - change.old)
    exact = all(
        m.figure.bound in (Bound.EXACT, Bound.ABOUT, Bound.NEARLY) for m in (change.earlier, change.later)
    )
    percent = 100 * gap / change.old if change.old > 0 else None
    if quantity.measures("times"):
        if percent is not None:
            ratio = change.new / change.old
            text = f"{spell(ratio)} times"
            if not quantity.measures("count") and not quantity.text.endswith(("fold", "x")):
                text = f"{'rose' if change.sign > 0 else 'fell'} by {spell(percent)}%"
            yield Derived(_computed(ratio, TIMES, text), change.describe(f"{spell(percent)}%"), exact)
        return
    direction = direction_of(claim, quantity)
    reversal = direction.reversal if direction and direction.sign != change.sign else None
    sizes = []
    if change.unit == PERCENT:
        points = f"{spell(gap)} percentage point{'' if gap == 1 else 's'}"
        # "Up 2%" is often said for two points: that is not borne out, but neither is it called false.
        loosely = replace(_computed(gap, PERCENT, points), bound=Bound.ABOUT, upper=gap * 2)
        sizes += [_computed(gap, POINTS, points), *([loosely] if quantity.value == gap else [])]
    else:
        sizes.append(_computed(gap, change.unit, written_like(gap, change.later.figure)))
    if percent is not None:
        sizes.append(_computed(percent, PERCENT, f"{spell(percent)}%"))
    for size in sizes:
        yield Derived(_as_rough_as(size, change), change.describe(size.text), exact, reversal=reversal)


def _as_rough_as(size: Quantity, change: Change) -> Quantity:
    """A difference of two rounded figures is itself rough."""
    ends = (change.earlier.figure, change.later.figure)
    rough = any(end.bound is not Bound.EXACT or end.step != 1 for end in ends) and size.units == (PERCENT,)
    return replace(size, bound=Bound.ABOUT) if rough else size


def _restated_multiples(quantity: Quantity, evidence: Reading) -> Iterator[Derived]:
    """Doubling is a rise of 100%, and the other way round."""
    for found in (mention.figure for mention in evidence.quantities):
        if found.units == (TIMES,) and quantity.measures("percent") and found.text.endswith("ed"):
            percent = abs(found.value - 1) * 100
            size = replace(
                _computed(percent, PERCENT, f"{spell(percent)}%"), bound=found.bound, form=Form.FRACTION
            )
            kind = "rise" if found.value > 1 else "fall"
            yield Derived(size, f"To have {found.text.split()[-1]} is a {kind} of {size.text}.", True)
        elif quantity.units == (TIMES,) and found.measures("percent"):
            direction = direction_of(evidence.text, found)
            if direction and role_of(evidence.text, found) is Role.CHANGE:
                ratio = 1 + direction.sign * found.value / 100
                text = f"{'rose' if direction.sign > 0 else 'fell'} by {found.text}"
                working = f"A change of {found.text} makes it {spell(ratio)} times what it was."
                yield Derived(_computed(ratio, TIMES, text), working, found.bound is Bound.EXACT)


def _amounts(evidence: Reading) -> list[Mention[Quantity]]:
    amounts = [m for m in evidence.quantities if is_plain_amount(m.figure) or m.figure.text == "one"]
    return amounts if len(amounts) <= _MOST_TERMS else []


_COMPARED_WITH = re.compile(
    r" (?:as (?:many|much|\w+)(?: \w+){0,3}? as|(?:\w+ ){1,3}?than|(?:that|the \w+) of) "
)


def _gaps(quantity: Quantity, claim: str, evidence: Reading) -> Iterator[Derived]:
    """The ratio or difference between two things: "twice as many as", "5,000 more than"."""
    link = _COMPARED_WITH.match(claim, quantity.end)
    if not link:
        return
    left, right = claim[: quantity.start], claim[link.end() :]
    sides = find_sides(left, right, _amounts(evidence))
    values = sides and same_noun(*sides) >= 0 and in_one_unit(sides[0].figure, sides[1].figure)
    if not sides or not values or min(values[:2]) <= 0 or values[0] == values[1]:
        return
    (ours, theirs, unit), (first, second) = values, sides
    direction = direction_of(claim, quantity)
    reversal = direction.reversal if direction and (direction.sign > 0) != (ours > theirs) else None
    gap, relation = abs(ours - theirs), "more than" if ours > theirs else "less than"
    if quantity.measures("times") or link[0].startswith(" as"):
        if direction and direction.sign < 0:  # "three times fewer"
            ours, theirs = theirs, ours
        text, relation, reversal = f"{spell(ours / theirs)} times", "as much as", None
        sizes = [_computed(ours / theirs, TIMES, text), _computed(100 * ours / theirs, PERCENT, text)]
    elif unit == PERCENT:
        sizes = [_computed(gap, POINTS, f"{spell(gap)} percentage points")]
    else:
        percent = 100 * gap / theirs
        sizes = [
            _computed(gap, unit, written_like(gap, second.figure)),
            _computed(percent, PERCENT, f"{spell(percent)}%"),
        ]
    names = subject_of(left, first, second), subject_of(right, second, first)
    for size in sizes:
        working = (
            f"{names[0]} ({first.figure.text}) has {size.text} {relation} {names[1]} ({second.figure.text})."
        )
        yield Derived(size, working.strip(), True, CERTAIN, reversal)


def _shares(quantity: Quantity, evidence: Reading) -> Iterator[Derived]:
    if not quantity.measures("percent"):
        return
    amounts = [m for m in _amounts(evidence) if not m.figure.measures("percent")]
    for part, whole in permutations(amounts, 2):
        values = in_one_unit(part.figure, whole.figure)
        if values and 0 < values[0] < values[1]:
            share = 100 * values[0] / values[1]
            text = f"{spell(share)}%"
            is_whole = re.search(
                r"\b[Oo]f (?:the |its |their |all )?$", before(evidence.text, whole.figure.start)
            )
            working = f"{part.figure.text} of {whole.figure.text} is {text}."
            yield Derived(_computed(share, PERCENT, text), working, bool(is_whole) and len(amounts) == 2)


_TOTAL = re.compile(r"\b(?:total\w*|combined|altogether|together|in all|overall)\b", re.IGNORECASE)


def _totals(claimed: Mention[Quantity], claim: Reading, evidence: Reading) -> Iterator[Derived]:
    quantity = claimed.figure
    alike = [m for m in _amounts(evidence) if set(m.figure.units) & set(quantity.units)]
    says_total = bool(_TOTAL.search(claim.text))
    if not says_total and quantity.bound in (Bound.OVER, Bound.AT_LEAST, Bound.UNDER, Bound.AT_MOST):
        return
    for size in range(2, len(alike) + 1):
        for start in range(len(alike) - size + 1):
            terms = alike[start : start + size]
            nouns = [same_noun(claimed, term) > 0 for term in terms]
            # "112 teachers" is not the sum of 100 teachers and 12 drivers.
            mixed = any(nouns) and any(same_noun(claimed, term) < 0 for term in terms)
            if mixed or any(role_of(evidence.text, term.figure) is not Role.PLAIN for term in terms):
                continue
            total = sum((term.figure.value for term in terms), Fraction(0))
            text = written_like(total, terms[-1].figure)
            working = f"{' plus '.join(term.figure.text for term in terms)} is {text} in total."
            refutes = says_total and size == len(alike) and not _TOTAL.search(evidence.text)
            yield Derived(_computed(total, terms[-1].figure.units[0], text), working, refutes, CERTAIN)


_SO_FAR = re.compile(r"\b(?:is|are)\b.{0,40}\bold\b|\b(?:has|have)\b.{0,60}\bfor\b")
_AGE = re.compile(r"\b(?:aged?|old|lived to|born|died|birthday)\b")


def _durations(quantity: Quantity, claim: Reading, evidence: Reading) -> Iterator[Derived]:
    is_bare_age = not quantity.counted and word_before(claim.text, quantity.start) in ("at", "was")
    if not (quantity.measures("time") or (is_bare_age and quantity.units == (COUNT,))):
        return
    is_age = is_bare_age or bool(_AGE.search(claim.text))
    dates = [m.figure for m in evidence.periods if 0 < m.figure.length <= 366]
    # A lifetime is not the length of a career.
    fitting = [m.figure for m in evidence.periods if is_age == is_of_a_life(m, evidence)]
    if len(dates) == 1 and claim.today and _SO_FAR.search(claim.text):
        today = Period(0, 0, str(claim.today.year), year_days(claim.today.year, claim.today.year))
        if length := _time_between(dates[0], today, quantity, is_age=is_age):
            yield Derived(length, f"From {dates[0].text} to {today.text} is {length.text}.", False)
    for pair in combinations(dates, 2) if len(dates) <= _MOST_TERMS else ():
        first, last = sorted(pair, key=lambda period: period.days or ())
        if length := _time_between(first, last, quantity, is_age=is_age):
            closing = last.text if len(last.text) > 2 or not last.days else last.days[0].year
            working = f"From {first.text} to {closing} is {length.text}."
            if quantity.measures("count"):
                length = replace(
                    length, units=(*length.units, COUNT), text=length.text.removesuffix(" years")
                )
            yield Derived(length, working, first in fitting and (len(dates) == 2 or last.closes_range), 1.0)


def _time_between(first: Period, last: Period, claimed: Quantity, *, is_age: bool) -> Quantity | None:
    if not (first.days and last.days) or (first.anchor is Anchor.YEARLESS) != (
        last.anchor is Anchor.YEARLESS
    ):
        return None
    start, end = first.days[0], last.days[0]
    coarsest = max(first.length, last.length)
    months = 12 * (end.year - start.year) + end.month - start.month - (coarsest == 1 and end.day < start.day)
    wanted = claimed.units[0].name
    if coarsest == 1 and (wanted in ("day", "week") or months < 2):
        count, unit = (end - start).days, DAY
    elif coarsest <= 31 and (wanted == "month" or months < 24):
        count, unit = months, MONTH
    else:
        count, unit = months // 12 if coarsest <= 31 else end.year - start.year, YEAR
    if count <= 0:
        return None
    known_to_the_day = is_age and coarsest == 1
    if is_age and not known_to_the_day and claimed.value == count - 1:  # the birthday was still to come
        count -= 1
    if unit == DAY and claimed.value == count + 1:  # both the first and the last day count
        count += 1
    text = f"{count} {unit.name}{'' if count == 1 else 's'}"
    # Two dates fix a length only to within one of their units, and some writers count both ends.
    return replace(
        _computed(Fraction(count), unit, text),
        step=Fraction(1) if known_to_the_day else Fraction(2001, 1000),
    )
