"""Whether a source's date lets it speak to a claim, which is judged as of its own date."""

import datetime as dt
from enum import Enum, auto

from corrobora.logic.figures import find_periods
from corrobora.logic.figures.periods import Anchor
from corrobora.logic.grammar.clauses import parse

# Reports of a state of affairs, and checks of claims about it, trail it by weeks.
_SAME_MOMENT = dt.timedelta(days=90)
_OUTDATED = dt.timedelta(days=4 * 365)


class Timing(Enum):
    FITS = auto()
    BEFORE_THE_EVENT = auto()
    OUTDATED = auto()
    LATER = auto()


def timing(claim: str, claim_date: dt.date, sentence: str, source_date: dt.date | None) -> Timing:
    if source_date is None:
        return Timing.FITS
    starts = _starts(claim, claim_date)
    if any(source_date < start <= claim_date for start in starts):
        return Timing.BEFORE_THE_EVENT
    age = claim_date - source_date
    if _is_event(claim) and not starts and age > _SAME_MOMENT and _is_of_its_time(sentence):
        return Timing.OUTDATED
    if can_change(claim, claim_date):
        if age > _OUTDATED:
            return Timing.OUTDATED
        if -age > _SAME_MOMENT:
            return Timing.LATER
    return Timing.FITS


def can_change(claim: str, claim_date: dt.date) -> bool:
    """Whether the claim says how things stand at its date, so that newer evidence overrides older."""
    return _is_of_its_time(claim) and not _starts(claim, claim_date)


def _starts(claim: str, claim_date: dt.date) -> list[dt.date]:
    return [
        period.days[0]
        for period in find_periods(claim, claim_date)
        if period.days and period.anchor is not Anchor.YEARLESS and period.preposition.lower() != "since"
    ]


def _is_of_its_time(sentence: str) -> bool:
    clause = parse(sentence)
    return clause is not None and not clause.is_past


def _is_event(claim: str) -> bool:
    clause = parse(claim)
    return clause is not None and (
        clause.is_past or (clause.main_verb.tag == "VBN" and not clause.is_passive)
    )
