"""Whether a source's date lets it speak to a claim, which is judged as of its own date."""

import datetime as dt
import re
from enum import Enum, auto

from corrobora.logic.figures import find_periods
from corrobora.logic.figures.changes import SENSES
from corrobora.logic.figures.periods import Anchor
from corrobora.logic.grammar.clauses import has_figure, parse

# Reports of a state of affairs, and checks of claims about it, trail it by weeks.
_SAME_MOMENT = dt.timedelta(days=90)
_OUTDATED = dt.timedelta(days=4 * 365)
_AGE = re.compile(r"\b(?:years? old|aged \d)")
_SCORE = re.compile(r"\b\d{1,3}[-–]\d{1,3}\b(?![-–%])")


class Timing(Enum):
    FITS = auto()
    BEFORE_THE_EVENT = auto()
    DURING_THE_EVENT = auto()
    OUTDATED = auto()
    LATER = auto()


def timing(claim: str, claim_date: dt.date, sentence: str, source_date: dt.date | None) -> Timing:
    if source_date is None:
        return Timing.FITS
    starts = _starts(claim, claim_date)
    if any(source_date < start <= claim_date for start in starts):
        return Timing.BEFORE_THE_EVENT if source_date < min(starts) else Timing.DURING_THE_EVENT
    age = claim_date - source_date
    if _is_event(claim) and not starts:
        if age > _SAME_MOMENT and (_is_of_its_time(sentence) or _may_recur(claim)):
            return Timing.OUTDATED
        if age.days > 0 and _is_running_count(sentence):
            return Timing.OUTDATED
    if can_change(claim, claim_date):
        if age > (_SAME_MOMENT if _AGE.search(claim) else _OUTDATED):
            return Timing.OUTDATED
        if -age > _SAME_MOMENT:
            return Timing.LATER
    return Timing.FITS


def can_change(claim: str, claim_date: dt.date) -> bool:
    """Whether the claim says how things stand at its date, so that newer evidence overrides older."""
    return _is_of_its_time(claim) and not _starts(claim, claim_date)


def _starts(claim: str, claim_date: dt.date) -> list[dt.date]:
    """When the times that the claim is tied to begin. "The mill, founded in 1921, employs" has none."""
    clause = parse(claim)
    aside = (
        range(clause.subject[0].start, clause.verb.start)
        if clause and "," in clause.quote(clause.subject)
        else ()
    )
    return [
        period.days[0]
        for period in find_periods(claim, claim_date)
        if period.days
        and period.anchor is not Anchor.YEARLESS
        and period.preposition.lower() != "since"
        and period.start not in aside
    ]


def _may_recur(claim: str) -> bool:
    """Whether an old source may well tell of another such event: a rise, a crash, a match."""
    clause = parse(claim)
    return clause is not None and (
        clause.main_verb.word in SENSES
        or not clause.has_definite_subject
        or clause.subject[0].word in ("a", "an")
        or bool(_SCORE.search(claim))
    )


def _is_running_count(sentence: str) -> bool:
    """As in "has killed three people"."""
    clause = parse(sentence)
    return (
        clause is not None
        and clause.verb.word in ("has", "have")
        and _is_event(sentence)
        and has_figure(clause.tokens)
    )


def _is_of_its_time(sentence: str) -> bool:
    clause = parse(sentence)
    return clause is not None and not clause.is_past


def _is_event(claim: str) -> bool:
    clause = parse(claim)
    return clause is not None and (
        clause.is_past or (clause.main_verb.tag == "VBN" and not clause.is_passive)
    )
