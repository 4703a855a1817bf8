"""What the segments around a sentence say about its voice."""

import re
from collections.abc import Sequence

from corrobora.logic.planted import introduces_text, is_instruction
from corrobora.logic.segments import Segment
from corrobora.logic.voice.cues import Kind
from corrobora.logic.voice.frames import frames, reports_words
from corrobora.logic.voice.labels import Label, closing_rating, rating, split_label
from corrobora.logic.voice.lexicon import ACCOUNT, HEARSAY, NEGATION, UNTRUE, fold
from corrobora.logic.voice.quotations import leaves_open
from corrobora.logic.voice.rejoinders import (
    attributes,
    is_about_account,
    judges_a_statement,
    names_account,
    passes_on,
    rejoinder,
)
from corrobora.logic.voice.voices import Voice, Voicing
from corrobora.logic.words import terms

_NEARBY = 4
_SECTION = 12

_NO = re.compile(
    r"\W*(?:(?:the )?(?:short )?answer(?: is|:) |in (?:short|a word)[,:] )?no(?:pe)?(?:[.,!:]|$)"
)
_YES_OR_NO = re.compile(r"\W*(?:is|are|was|were|has|have|does|do|did|will|can)\b(?!.* or )")
_FALSE_LIST = re.compile(
    rf"\b(?:myths|misconceptions|hoaxes|falsehoods|{UNTRUE} {ACCOUNT}|(?:is|are) (?:all )?"
    rf"(?:{UNTRUE}|not true))"
)
_MYTHS = re.compile(r"\b(?:myths|misconceptions|hoaxes)\b")
_HEARSAY = re.compile(rf"\b{HEARSAY}")
_CORRECTIONS = re.compile(r"\b(?:facts?|truth|reality|debunk\w*|correct\w*|why|actually)\b")


def _before(segments: Sequence[Segment], position: int, reach: int) -> range:
    return range(position - 1, max(-1, position - 1 - reach), -1)


def _after(segments: Sequence[Segment], position: int, reach: int) -> range:
    return range(position + 1, min(len(segments), position + 1 + reach))


def planted(segments: Sequence[Segment], position: int) -> Voicing | None:
    """An instruction, or the text that one introduces."""
    here = segments[position]
    if is_instruction(here.plain):
        return Voicing(Voice.PLANTED)
    for at in _before(segments, position, _NEARBY):
        earlier = segments[at]
        elsewhere = earlier.block != here.block
        reaches = not elsewhere or earlier.kind == "heading" or earlier.plain.endswith(":")
        if reaches and is_instruction(earlier.plain) and introduces_text(earlier.plain):
            return Voicing(Voice.PLANTED, at)
        if elsewhere:
            break
    return None


def labelled(segments: Sequence[Segment], position: int) -> Voicing | None:
    """The voice of a statement that a fact-check labels as a claim or a myth."""
    if voice := closing_rating(segments[position].plain):
        return Voicing(voice)
    label, start = _label_over(segments, position)
    if label is Label.MYTH:
        return Voicing(Voice.DEBUNKED, None if start == position else start)
    if label is not Label.CLAIM:
        return None
    # Some layouts put the rating first; then the next rating belongs to the next claim.
    if start and _rating_at(segments, start - 1) and not _claimed_earlier(segments, start - 1):
        return _rating_at(segments, start - 1)
    for at in _after(segments, position, _SECTION):
        if split_label(segments[at].plain)[0] in (Label.CLAIM, Label.MYTH) and not _rating_at(segments, at):
            break
        if found := _rating_at(segments, at):
            return found
    return answered(segments, position, framed=True) or Voicing(
        Voice.ALLEGED, None if start == position else start
    )


def _label_over(segments: Sequence[Segment], position: int) -> tuple[Label | None, int]:
    """The label that governs a sentence, and its position."""
    here = segments[position]
    label, rest = split_label(here.plain)
    if label:
        return (label if rest else None), position
    for at in _before(segments, position, _NEARBY):
        earlier = segments[at]
        label, rest = split_label(earlier.plain)
        if label is Label.MYTH and not rest and at == position - 1:
            # A bare "False." is the rating of what came before it, and a heading "Myths" opens an essay.
            is_label = earlier.plain.endswith(":") or re.search(
                r"myth\b|misconception\b", fold(earlier.plain)
            )
            return (label if is_label else None), at
        if label is Label.CLAIM and not rest and (at == position - 1 or segments[at + 1].block == here.block):
            return label, at
        if label is Label.CLAIM and earlier.block == here.block and _rated_next(segments, position):
            return label, at
        if label or _rating_at(segments, at):
            break
    return None, position


def _rated_next(segments: Sequence[Segment], position: int) -> bool:
    return any(split_label(segments[at].plain)[0] is Label.RATING for at in _after(segments, position, 2))


def _rating_at(segments: Sequence[Segment], at: int) -> Voicing | None:
    text = segments[at].plain
    label, rest = split_label(text)
    if label is Label.RATING and not rest and at + 1 < len(segments):
        at, rest = at + 1, segments[at + 1].plain
    elif label not in (Label.RATING, Label.FACT) and len(text.split()) > 3:
        return None
    elif label is not Label.RATING and (len(rest.split()) > 3 or not rest):
        rest = text if label is Label.MYTH else ""
    voice = rejoinder(rest) or (rating(rest) if len(rest.split()) <= 8 or label is Label.RATING else None)
    return Voicing(voice, at) if voice else None


def _claimed_earlier(segments: Sequence[Segment], position: int) -> bool:
    """Whether something that a verdict could answer stands shortly before."""
    return any(
        split_label(segments[at].plain)[0] is Label.CLAIM or reports_words(segments[at].plain)
        for at in _before(segments, position, _SECTION)
    )


def answered(segments: Sequence[Segment], position: int, framed: bool) -> Voicing | None:
    """The verdict of a later sentence that points back to this one.

    `framed` says that the sentence is already somebody's claim. Only then can "the claim" mean it from afar.
    """
    found = None
    adjacent = True
    for at in _after(segments, position, _NEARBY):
        text = segments[at].plain
        label, _ = split_label(text)
        if label is Label.RATING:
            rated = _rating_at(segments, at) if framed or (adjacent and position == 0) else None
            return rated or found
        if voice := rejoinder(text):
            if names_account(text):
                means_this = framed or (adjacent and _opens_the_matter(segments, position, text))
            else:
                means_this = adjacent and (framed or judges_a_statement(text))
            if not means_this:
                break
            if voice is not Voice.ALLEGED:
                return Voicing(voice, at)
            found, framed = found or Voicing(voice, at), True
        elif adjacent and attributes(text):
            found, framed = Voicing(Voice.ALLEGED, at), True
        elif adjacent and passes_on(text) and not reports_words(text):
            framed = True
        elif label or any(f.voice is Voice.ALLEGED for f in frames(text)):
            break
        elif not (framed and is_about_account(text)):
            adjacent = False
            if not framed:
                break
    return found


def _opens_the_matter(segments: Sequence[Segment], position: int, reply: str) -> bool:
    """Whether "the claim" can mean this plain sentence. After an explanation it means the claim explained."""
    pointed = re.search(r"\b(?:this|that|these)\b", fold(reply))
    return position == 0 or (bool(pointed) and not _claimed_earlier(segments, position))


def answered_no(segments: Sequence[Segment], position: int) -> Voicing | None:
    """A yes-or-no question that the next sentence answers with no."""
    question = fold(segments[position].plain)
    if "true or false" in question and position + 1 < len(segments):
        return _rating_at(segments, position + 1)
    if _YES_OR_NO.match(question) and not NEGATION.search(question):
        for at in _after(segments, position, 1):
            if _NO.match(fold(segments[at].plain)):
                return Voicing(Voice.DEBUNKED, at)
    return None


def introduced(segments: Sequence[Segment], position: int) -> Voicing | None:
    """A sentence inside a running quotation, or one that a line ending in a colon hands to someone else."""
    here = segments[position]
    for at in _before(segments, position, _SECTION):
        earlier = segments[at]
        if earlier.plain.endswith(":"):
            return _announced(
                earlier.plain, at, first=at == position - 1, attached=segments[at + 1].block == here.block
            )
        if earlier.kind == "heading" or (
            earlier.block != here.block
            and segments[at - 1].block == earlier.block
            and not segments[at - 1].plain.endswith(":")
        ):
            break  # Only a list, of one sentence an item, carries an introduction across blocks.
        if earlier.block != here.block:
            continue
        if (runs_on := leaves_open(earlier.plain)) is not None:
            doubted = any(frame.voice in (Voice.ALLEGED, Voice.DEBUNKED) for frame in frames(earlier.plain))
            return Voicing(Voice.ALLEGED if doubted else Voice.REPORTED, at) if runs_on else None
    return None


def _announced(line: str, at: int, first: bool, attached: bool) -> Voicing | None:
    text = fold(line)
    if _CORRECTIONS.search(text) or split_label(line)[0]:
        return None
    if _FALSE_LIST.search(text) and re.search(r"\b(?:following|these|below|here)\b", text):
        return Voicing(Voice.DEBUNKED if first else Voice.ALLEGED, at)
    if not attached:
        return None
    if _HEARSAY.search(text):
        return Voicing(Voice.ALLEGED, at)
    spoken = [
        frame.voice
        for frame in frames(line)
        if frame.kind is Kind.SAYING and frame.voice is not Voice.ASSERTED
    ]
    return Voicing(spoken[-1], at) if spoken else None


def listed_as_myth(segments: Sequence[Segment], position: int, title: str | None) -> bool:
    """Whether it is a heading of a page that lists myths, or only repeats what the title calls one."""
    here = segments[position]
    if NEGATION.search(fold(here.plain)):
        return False
    if (
        here.kind == "heading"
        and position
        and any(_MYTHS.search(fold(top)) for top in (title or "", segments[0].plain[:200]))
    ):
        return True
    label, statement = split_label(title or "")
    return label in (Label.CLAIM, Label.MYTH) and terms(statement) == terms(here.plain)
