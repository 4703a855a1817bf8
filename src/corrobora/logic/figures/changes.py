"""Rises and falls: those that a claim states, and those that the evidence's figures show."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from itertools import combinations

from corrobora.logic.figures.aboutness import same_noun
from corrobora.logic.figures.agreement import Agreement, compare_periods
from corrobora.logic.figures.findings import Edit
from corrobora.logic.figures.quantities import Quantity
from corrobora.logic.figures.reading import Mention, Reading
from corrobora.logic.figures.units import COUNT, Unit, conversion
from corrobora.logic.figures.words import any_of, before, word_after, word_before

# Each entry gives words for a rise and words for a fall that fit the same place in a sentence.
_DIRECTIONS = [
    ("rose grew climbed jumped soared surged", "fell dropped shrank plunged slumped plummeted dipped"),
    ("increased raised expanded boosted", "decreased declined reduced lowered cut slashed"),
    ("risen grown", "fallen shrunk"),
    ("rise increase growth jump grow", "fall decrease decline drop reduction shrink"),
    ("rises increases grows", "falls decreases declines drops reduces shrinks"),
    ("rising increasing growing", "falling decreasing declining shrinking"),
    ("gained", "lost"),
    ("up", "down"),
    ("higher", "lower"),
    ("more", "fewer less"),
]
SENSES = {
    word: (sign, other.split()[0])
    for rises, falls in _DIRECTIONS
    for sign, words, other in ((1, rises, falls), (-1, falls, rises))
    for word in words.split()
}
_DIRECTION = re.compile(rf"\b{any_of(SENSES)}\b")
_ONLY_WITH_A_FIGURE = (
    "up",
    "down",
    "higher",
    "lower",
    "more",
    "fewer",
    "less",
    "lost",
    "gained",
    "cut",
    "raised",
)
_MOST_PAIRED = 40  # more than a few sentences hold; pairs grow with the square
_EARLIER = re.compile(
    r"\b(?:from|compared (?:with|to)|against|versus|vs\.?) (?:[a-z]+ ){0,3}$", re.IGNORECASE
)


class Role(Enum):
    PLAIN = auto()
    CHANGE = auto()  # "rose by 5%"
    EITHER = auto()  # "cut 100 jobs", "raised $5"
    LEVEL = auto()  # "rose to 5%"


@dataclass(frozen=True)
class Direction:
    word: str
    sign: int
    reversal: Edit


def direction_of(text: str, quantity: Quantity | None = None) -> Direction | None:
    """The word that says which way `quantity` went, or, without one, which way the text's subject went."""
    matches = list(_DIRECTION.finditer(text))
    if quantity:
        following = [m for m in matches if m.start() == quantity.end + 1]
        matches = following or [m for m in matches if m.end() <= quantity.start][-1:]
    else:
        matches = [m for m in matches if m[0] not in _ONLY_WITH_A_FIGURE]
    if len(matches) != 1:
        return None
    sign, opposite = SENSES[matches[0][0]]
    return Direction(matches[0][0], sign, Edit(*matches[0].span(), opposite))


def role_of(text: str, quantity: Quantity) -> Role:
    previous = word_before(text, quantity.start).lower()
    window = before(text, quantity.start).split()
    if previous in ("to", "from"):
        return Role.LEVEL
    moves = previous in SENSES and (quantity.measures("percent") or previous not in _ONLY_WITH_A_FIGURE[2:])
    if moves or word_after(text, quantity.end) in SENSES:
        return Role.CHANGE
    if previous in SENSES:
        return Role.EITHER
    if (previous == "by" or (previous, quantity.text) == ("in", "half")) and _DIRECTION.search(
        text, 0, quantity.start
    ):
        return Role.CHANGE
    return Role.CHANGE if previous == "of" and window[-2:-1] and window[-2] in SENSES else Role.PLAIN


@dataclass(frozen=True)
class Change:
    earlier: Mention[Quantity]
    later: Mention[Quantity]
    old: Fraction  # both in `unit`
    new: Fraction
    unit: Unit

    @property
    def sign(self) -> int:
        return 1 if self.new > self.old else -1

    def describe(self, size: str) -> str:
        kind = "rise" if self.sign > 0 else "fall"
        return f"From {self.earlier.figure.text} to {self.later.figure.text} is a {kind} of {size}."


def find_changes(claim: Reading, evidence: Reading) -> Iterator[Change]:
    """Pairs of figures for one thing at two times, none of them at a time that the claim leaves out."""
    plain = [
        mention
        for mention in evidence.quantities
        if is_plain_amount(mention.figure) and role_of(evidence.text, mention.figure) is not Role.CHANGE
    ]
    for first, second in combinations(plain[:_MOST_PAIRED], 2):
        pair = _in_time_order(evidence.text, first, second)
        if pair and same_noun(first, second) >= 0 and _covers_claimed_times(claim, *pair):
            values = in_one_unit(pair[0].figure, pair[1].figure)
            if values and values[0] != values[1]:
                yield Change(pair[0], pair[1], *values)


def is_plain_amount(quantity: Quantity) -> bool:
    return not (
        quantity.upper or quantity.incidental or quantity.measures("rank") or quantity.measures("times")
    )


def in_one_unit(first: Quantity, second: Quantity) -> tuple[Fraction, Fraction, Unit] | None:
    """Both values in the unit of `second`. A bare number takes the other's: "from 1,000 to 800 crowns"."""
    for theirs in second.units:
        for ours in first.units:
            if ours.dimension == theirs.dimension:
                factor, offset = conversion(ours, theirs)
                value = first.value * factor + offset
                if 0 < second.start - first.end <= len(" to ") and first.step == 1 and second.step >= 10**5:
                    value *= next((10**n for n in (12, 9, 6) if second.value >= 10**n and value < 1000), 1)
                return value, second.value, theirs
    if first.units == (COUNT,) and not first.counted and 0 < second.start - first.end <= len(" in 2020 to "):
        return first.value, second.value, second.units[0]
    return None


_Pair = tuple[Mention[Quantity], Mention[Quantity]]


def _in_time_order(text: str, first: Mention[Quantity], second: Mention[Quantity]) -> _Pair | None:
    ours, theirs = first.period, second.period
    if ours and theirs and ours.days and theirs.days and ours.anchor is theirs.anchor:
        if ours.days[1] < theirs.days[0]:
            return first, second
        if theirs.days[1] < ours.days[0]:
            return second, first
    if first.sentence != second.sentence:
        return None
    between = text[first.figure.end : second.figure.start]
    if _EARLIER.search(before(text, first.figure.start)):
        return (first, second) if between.endswith(" to ") and between.count(" to ") == 1 else None
    if _EARLIER.search(between[-40:]) and len(between) < 60 and word_after(text, second.figure.end) != "to":
        return second, first
    return None


def _covers_claimed_times(claim: Reading, earlier: Mention[Quantity], later: Mention[Quantity]) -> bool:
    ends = [mention.period for mention in (earlier, later)]
    for mention in claim.periods:
        period = mention.figure
        opens = (
            period.preposition.lower() in ("since", "from", "between")
            or " than " in claim.text[: period.start]
        )
        wanted = ends[:1] if opens else ends[1:] if len(claim.periods) == 1 else ends
        if all(end and compare_periods(period, end) is Agreement.CONFLICTS for end in wanted):
            return False
    return True
