"""Claims that compare two things, or two times, without giving their figures."""

import re

from corrobora.logic.figures.aboutness import same_noun
from corrobora.logic.figures.bounds import Bound
from corrobora.logic.figures.changes import (
    Direction,
    Role,
    direction_of,
    find_changes,
    in_one_unit,
    is_plain_amount,
    role_of,
)
from corrobora.logic.figures.findings import Edit, Finding, Rival
from corrobora.logic.figures.numerals import spell
from corrobora.logic.figures.periods import Anchor, Period
from corrobora.logic.figures.quantities import Quantity
from corrobora.logic.figures.reading import Mention, Reading
from corrobora.logic.figures.sides import find_sides, subject_of
from corrobora.logic.figures.words import any_of, content_words, is_plural, stem, stems

# The word for the greater, the word for the smaller, and the dimensions that they can be said of.
_SCALES = [
    ("more expensive", "cheaper", "money"),
    ("more expensive", "less expensive", "money"),
    ("more", "less", ""),
    ("more", "fewer", ""),
    ("bigger", "smaller", ""),
    ("greater", "smaller", ""),
    ("larger", "smaller", ""),
    ("higher", "lower", ""),
    ("taller", "shorter", "length"),
    ("longer", "shorter", "length time"),
    ("wider", "narrower", "length"),
    ("deeper", "shallower", "length"),
    ("heavier", "lighter", "mass"),
    ("faster", "slower", "speed"),
    ("warmer", "cooler", "temperature"),
    ("hotter", "colder", "temperature"),
    ("richer", "poorer", "money"),
    ("older", "younger", "time"),
]
_BY_SIZE = {
    word: (sign, other, dimensions.split())
    for greater, smaller, dimensions in _SCALES
    for word, sign, other in ((greater, 1, smaller), (smaller, -1, greater))
}
_BY_DATE = {
    word: (sign, other)
    for later, earlier in [
        ("after", "prior to"),
        ("postdates", "predates"),
        ("followed", "preceded"),
        ("newer", "older"),
        ("younger", "older"),
        ("later", "earlier"),
        ("after", "before"),
    ]
    for word, sign, other in ((later, 1, earlier), (earlier, -1, later))
}
_THAN = re.compile(rf"\b({any_of([*_BY_SIZE, 'newer', 'later', 'earlier'])})\b(?: [\w-]+){{0,4}}? than\b")
_IN_THE_PAST = re.compile(r" (?:(?:it|they|there) (?:did|had|was|were) )?in \d{4}\b")
_ORDER = re.compile(r"\b(before|after|prior to|predates|postdates|preceded)\b(?! \w+ing\b)")
_SAME = re.compile(r"\b(?:the same (year|month|day|decade|century)|different (year|month|day|decade)s)\b")


def check_comparison(claim: Reading, evidence: Reading) -> list[Finding]:
    figures: list[Quantity | Period] = [
        *(m.figure for m in claim.quantities),
        *(m.figure for m in claim.periods),
    ]
    if re.search(r"\b(?:not|never|no)\b|n['’]t", claim.text):
        return []
    for pattern, checks in ((_SAME, [_same_date]), (_THAN, [_by_size, _by_date]), (_ORDER, [_by_date])):
        for match in pattern.finditer(claim.text):
            # "More than 50" and "before 1990" are bounds, which are checked as figures.
            if not any(f.start <= match.end() + 1 and match.start() < f.end for f in figures):
                for check in checks:
                    if finding := check(match, evidence):
                        return [finding]
    return _extreme(claim, evidence) or _trend(claim, evidence)


def _outcome(match: re.Match[str], holds: bool, opposite: str, found: str, working: str) -> Finding:
    if holds:
        return Finding(match[1], None, working=working)
    return Finding(match[1], None, rivals=(Rival(found, (Edit(*match.span(1), opposite),), 3.0, working),))


def _by_size(match: re.Match[str], evidence: Reading) -> Finding | None:
    if match[1] not in _BY_SIZE:
        return None
    sign, opposite, dimensions = _BY_SIZE[match[1]]
    if opposite == "fewer" and not any(map(is_plural, match[0].split())):
        opposite = "less"
    amounts = [
        mention
        for mention in evidence.quantities
        if is_plain_amount(mention.figure)
        and mention.figure.bound in (Bound.EXACT, Bound.ABOUT, Bound.NEARLY)
        and (not dimensions or any(unit.dimension.split()[0] in dimensions for unit in mention.figure.units))
    ]
    named = [m for m in amounts if stems(" ".join(m.figure.counted)) & stems(match[0])]
    left, right = match.string[: match.start()], match.string[match.end() :]
    sides = find_sides(left, right, named if len(named) > 1 else amounts)
    values = (
        sides
        and (same_noun(*sides) >= 0 or len(amounts) == 2)
        and in_one_unit(sides[0].figure, sides[1].figure)
    )
    if not sides or not values or values[0] == values[1]:
        return None
    first, second = sides
    holds = (values[0] > values[1]) == (sign > 0)
    found = f"{first.figure.text} is {'more' if values[0] > values[1] else 'less'} than {second.figure.text}"
    word = match[1] if holds else opposite
    ours, theirs = subject_of(left, first, second), subject_of(right, second, first)
    if word in ("more", "less", "fewer"):
        relation = " ".join(["has", word, *(first.figure.counted if first.figure.measures("count") else ())])
    else:
        relation = f"is {word}"
    working = f"{found}, so {ours} {relation} than {theirs}." if ours and theirs else f"{found}."
    return _outcome(match, holds, opposite, found, working[0].upper() + working[1:])


def _dated(evidence: Reading) -> list[Mention[Period]]:
    return [m for m in evidence.periods if m.figure.anchor is Anchor.CALENDAR and not m.figure.closes_range]


def _event(mention: Mention[Period], evidence: Reading) -> str:
    """The evidence's own words for what happened on a date."""
    period = mention.figure
    opening = evidence.text[mention.sentence[0] : period.start - len(period.preposition) - 1]
    if (
        mention.clause[0] > mention.sentence[0]
        and len(content_words(evidence.text[mention.clause[0] : period.start])) > 1
    ):
        opening = opening[mention.clause[0] - mention.sentence[0] :]
    words = (
        opening
        if period.start - mention.sentence[0] > len("During ")
        else evidence.text[period.end : mention.clause[1]]
    )
    return re.sub(r"^(?:and|but|while|whereas) ", "", words.strip(" ,;.(\n"))


def _by_date(match: re.Match[str], evidence: Reading) -> Finding | None:
    left, right = match.string[: match.start()], match.string[match.end() :]
    if not content_words(left):  # "Before X, Y" says that Y came before X
        right, _, left = right.partition(",")
    sides = find_sides(left, right, _dated(evidence)) if match[1] in _BY_DATE else None
    if not sides:
        return None
    first, second = sides
    ours, theirs = first.figure.days, second.figure.days
    if not (ours and theirs) or (ours[0] <= theirs[1] and theirs[0] <= ours[1]):
        return None
    sign, opposite = _BY_DATE[match[1]]
    holds = (ours > theirs) == (sign > 0)
    order = "after" if ours > theirs else "before"
    found = f"{first.figure.text} is {order} {second.figure.text}"
    working = f"{found}, so {_event(first, evidence)} {order} {_event(second, evidence)}."
    if match[1] in ("older", "younger", "newer"):
        age = match[1] if holds else opposite
        working = (
            f"{found}, so {subject_of(left, first, second)} is {age} than {subject_of(right, second, first)}."
        )
    return _outcome(match, holds, opposite, found, working.replace(" The ", " the "))


def _same_date(match: re.Match[str], evidence: Reading) -> Finding | None:
    left, right = match.string[: match.start()], match.string[match.end() :]
    is_likened = right.startswith((" as ", " that "))
    if not is_likened:
        left, _, right = left.partition(" and ")
    span = match[1] or match[2]
    sides = find_sides(left, right, _dated(evidence))
    if not sides or max(side.figure.length for side in sides) > {"day": 1, "month": 31}.get(span, 366):
        return None
    digits = {"century": 2, "decade": 3, "year": 4, "month": 7, "day": 10}[span]
    starts = [side.figure.days[0].isoformat()[:digits] for side in sides if side.figure.days]
    if starts[0] != starts[1] and starts[0][4:] == starts[1][4:] != "":  # "the same day" may mean a birthday
        return None
    same = starts[0] == starts[1]
    truth = f"the same {span}" if same else f"different {span.replace('ry', 'rie')}s"
    found = f"{sides[0].figure.text} and {sides[1].figure.text}"
    events = " and ".join(_event(side, evidence) for side in sides).replace(" The ", " the ")
    working = f"{events} in {truth}: {found}."
    if same == bool(match[1]):
        return Finding(match[0], None, working=working)
    edit = Edit(match.start(), match.end(), truth)
    if is_likened:
        edit = Edit(match.start(), match.end() + right.index(" ", 1), f"a different {span} from")
    return Finding(match[0], None, rivals=(Rival(found, (edit,), 3.0, working),))


_EXTREME = re.compile(
    r"\bthe (?:(large|bigge|highe|longe|talle|most(?= \w+s\b))|smalle|lowe|shorte|fewe)(?:st)?\b"
)


def _extreme(claim: Reading, evidence: Reading) -> list[Finding]:
    """A claim to be the largest or smallest falls to one counterexample. No list can prove it."""
    match = _EXTREME.search(claim.text)
    amounts = [m for m in evidence.quantities if is_plain_amount(m.figure) and m.figure.bound is Bound.EXACT]
    if not match or any(m.figure.measures("rank") for m in claim.quantities):
        return []
    names = {stem(word) for word in content_words(claim.text[: match.start()]) if word.istitle()}
    own = [mention for mention in amounts if names and names <= mention.clause_words]
    for other in amounts if len(own) == 1 else ():
        values = same_noun(own[0], other) > 0 and in_one_unit(own[0].figure, other.figure)
        is_named = any(
            word.istitle() for word in content_words(evidence.text[other.clause[0] : other.figure.start])
        )
        if values and is_named and values[0] != values[1] and (values[0] < values[1]) == bool(match[1]):
            found = f"{other.figure.text} is {'more' if match[1] else 'less'} than {own[0].figure.text}"
            edit = Edit(match.start(), match.start(), "not ")
            return [Finding(match[0], None, rivals=(Rival(found, (edit,), 1.0, f"{found}."),))]
    return []


def _against_the_past(claim: Reading) -> Direction | None:
    """The direction of "fewer residents than in 2000"."""
    match = _THAN.search(claim.text)
    if not match or match[1] not in _BY_SIZE or not _IN_THE_PAST.match(claim.text, match.end()):
        return None
    sign, opposite, _ = _BY_SIZE[match[1]]
    return Direction(match[1], sign, Edit(*match.span(1), opposite)) if len(claim.periods) == 1 else None


def _trend(claim: Reading, evidence: Reading) -> list[Finding]:
    """A rise or a fall that the claim puts no size on."""
    if any(
        m.figure.measures("times") or role_of(claim.text, m.figure) is Role.CHANGE for m in claim.quantities
    ):
        return []
    direction = direction_of(claim.text) or _against_the_past(claim)
    changes = list(find_changes(claim, evidence)) if direction else []
    if not direction or len({change.sign for change in changes}) != 1:
        return []
    change = changes[0]
    size = spell(abs(change.new - change.old)) + (
        " percentage points" if change.unit.dimension == "percent" else ""
    )
    working = change.describe(size)
    if change.sign == direction.sign:
        return [Finding(direction.word, None, working=working)]
    found = f"from {change.earlier.figure.text} to {change.later.figure.text}"
    return [Finding(direction.word, None, rivals=(Rival(found, (direction.reversal,), 2.0, working),))]
