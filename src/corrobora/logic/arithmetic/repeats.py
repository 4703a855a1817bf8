"""One thing given two values in one article.

Only statements in nearly the same words are compared, and only while nothing between them could
have changed the place, the time, the thing or the speaker.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from corrobora.logic.arithmetic.outline import DATE, QUANTITY, Outline
from corrobora.logic.figures.agreement import Agreement, compare_periods, compare_quantities
from corrobora.logic.figures.events import events_of
from corrobora.logic.figures.periods import Anchor, Period, find_periods
from corrobora.logic.figures.quantities import Quantity
from corrobora.logic.figures.reading import read
from corrobora.logic.figures.words import content_words, stems, word_set
from corrobora.logic.grammar.tagging import tag
from corrobora.logic.segments import Segment

_FILLERS = word_set("the a an in total all overall altogether")
_POINTS_ELSEWHERE = word_set(
    "i we you he she it they his her its their our my this that these those there here then another other "
    "also again later now further next too some would could might if"
)
_SPEAKS = re.compile(
    r"[\"“”]|\b(?:sa(?:id|ys?)|according|told|claim\w*|estimat\w+|report\w*|wrote|argu\w+)\b|:"
)
_MOVES_ON = re.compile(
    r"\b(?:another|other|second|third|next|later|earlier|previous\w*|former\w*|original\w*|old|new|then|now|again"
    r"|if|scenario|option|correct\w+|updat\w+|revis\w+|meanwhile|elsewhere|contrast|compar\w+)\b",
    re.IGNORECASE,
)
_FURTHEST = 200
"""Sentences between the two."""


@dataclass(frozen=True)
class Repeat:
    first: Segment
    second: Segment
    values: tuple[str, str]


def find_repeats(segments: Sequence[Segment], outlines: dict[int, Outline]) -> Iterator[Repeat]:
    """`outlines` has the sentences with figures, by their place among the segments."""
    alike: dict[object, list[int]] = {}
    for place, outline in outlines.items():
        words = re.findall(rf"[^\W_]+|[{QUANTITY}{DATE}]", outline.text)
        lower = [word.lower() for word in words]
        if (
            content_words(outline.text)
            and lower[0] not in ("a", "an")
            and _POINTS_ELSEWHERE.isdisjoint(lower)
        ):
            wording = tuple(word for word in lower if word not in _FILLERS)
            alike.setdefault((segments[place].heading, wording), []).append(place)
    for places in alike.values():
        differing = [
            (one, other, values)
            for one, other in pairwise(places)
            if (values := _difference(outlines[one], outlines[other]))
        ]
        # A wording that keeps coming back with new figures is a list or a log.
        if len(places) <= 3 and len({value for *_, values in differing for value in values}) == 2:
            one, other, values = differing[0]
            if _is_one_thing(segments, one, other):
                yield Repeat(segments[one], segments[other], values)


def _difference(one: Outline, other: Outline) -> tuple[str, str] | None:
    """The only figure in which two sentences differ, if they cannot both be right about it."""
    pairs = zip(one.figures.values(), other.figures.values(), strict=True)
    differing = [(ours, theirs) for ours, theirs in pairs if ours.text != theirs.text]
    match differing:
        case [(Quantity() as ours, Quantity() as theirs)] if not ours.measures("rank"):
            verdicts = {compare_quantities(ours, theirs), compare_quantities(theirs, ours)}
            is_conflict = verdicts == {Agreement.CONFLICTS} and len(one.quantities) == 1
        case [(Period() as first, Period() as second)] if first.anchor is second.anchor is Anchor.CALENDAR:
            reading = read(one.sentence, None)
            happens_once = len(one.figures) == 1 and events_of(reading.periods[0], reading)
            is_conflict = bool(happens_once) and compare_periods(first, second) is Agreement.CONFLICTS
        case _:
            return None
    return (differing[0][0].text, differing[0][1].text) if is_conflict else None


def _is_one_thing(segments: Sequence[Segment], one: int, other: int) -> bool:
    if other - one > _FURTHEST:
        return False
    sentence = segments[one].plain
    between = [segment.plain for segment in segments[one + 1 : other]]
    # A speaker named just before or after either sentence may be the one who says it.
    around = [
        segment.plain
        for place in (one, other)
        for segment in segments[max(0, place - 1) : place + 2]
        if segment.block == segments[place].block and segment.kind == "sentence"
    ]
    if any(map(_SPEAKS.search, around)) or any(
        segment.kind != "sentence" for segment in segments[one + 1 : other]
    ):
        return False
    leading = [segment.plain for segment in segments[:other] if segment.block == segments[other].block]
    names = _names(sentence)
    is_named = bool(names)
    if not is_named and not _is_the_topic(sentence, segments, one):
        return False
    # A sentence that names its subject can be moved only by its own paragraph, or by the sentence before.
    context = [text for text in between if not is_named or text in leading or text is between[-1]]
    return not any(
        _MOVES_ON.search(text) or (find_periods(text) and not find_periods(sentence)) or _names(text) - names
        for text in context
    )


def _names(text: str) -> set[str]:
    return {token.word for token in tag(text) if token.tag.startswith("NNP")}


def _is_the_topic(sentence: str, segments: Sequence[Segment], place: int) -> bool:
    """ "The bridge" is one thing in an article that opens with a bridge; "the average age" need not be."""
    subject = stems(" ".join(content_words(sentence)[:1]))
    opening = [segment.plain for segment in segments[: min(2, place + 1)]]
    return sentence.startswith("The ") and any(subject & stems(text) for text in opening)
