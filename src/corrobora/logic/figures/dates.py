"""The claim's dates against the evidence's."""

import re
from itertools import pairwise

from corrobora.logic.figures.aboutness import displaces, likeness
from corrobora.logic.figures.agreement import Agreement, compare_periods
from corrobora.logic.figures.events import events_of, may_be_one_event
from corrobora.logic.figures.findings import Edit, Finding, Rival
from corrobora.logic.figures.periods import Anchor, Period
from corrobora.logic.figures.reading import Mention, Reading
from corrobora.logic.figures.relative import MONTHS
from corrobora.logic.figures.words import before

_REPLACEABLE = ("in", "on", "during", "before", "after", "prior to", "by", "around", "circa")
_SIDED = ("before", "after", "prior to")
_PART_OF = re.compile(r"\b(?:of|(?:early|late) in) $", re.I)
_BRACKET_AFTER_A_NAME = re.compile(r"\b[A-Z][\w.'’-]* \([^()]*$")


def check_dates(claim: Reading, evidence: Reading) -> tuple[list[Finding], bool]:
    """A finding for each of the claim's dates, and whether the evidence is about another period."""
    matches = {mention: _match(mention, claim, evidence) for mention in claim.periods}
    unused = [found for found in evidence.periods if found not in matches.values()]
    findings = []
    elsewhen = False
    for mention, match in matches.items():
        period, once = mention.figure, events_of(mention, claim)
        covering = _range_around(period, evidence)
        if match:
            findings.append(Finding(period.text, True, _respell(claim, period, match.figure)))
        elif covering and not (once or _range_around(period, claim) or _is_a_life(covering[0], evidence)):
            working = f"{period.text} is between {covering[0].text} and {_in_full(covering[1])}."
            findings.append(Finding(period.text, True, working=working))
        else:
            verdicts = {found: compare_periods(period, found.figure) for found in unused}
            is_older = (
                evidence.today
                and period.days
                and period.anchor is not Anchor.YEARLESS
                and evidence.today < period.days[0]
            )
            conflicting = max(verdicts.values(), default=None) is Agreement.CONFLICTS
            elsewhen |= not once and (conflicting or bool(is_older))
            rivals = _rivals(mention, claim, evidence, verdicts) if once else ()
            if not once and _range_around(period, claim):
                rivals = _other_ends(mention, claim, evidence, matches)
            findings.append(
                Finding(period.text, None if period.text.lower() == "today" else False, (), rivals)
            )
    return findings, elsewhen and not any(finding.borne_out or finding.rivals for finding in findings)


def _match(mention: Mention[Period], claim: Reading, evidence: Reading) -> Mention[Period] | None:
    period = mention.figure
    verdicts = {found: compare_periods(period, found.figure) for found in evidence.periods}
    agreeing = [found for found in evidence.periods if verdicts[found] is Agreement.AGREES]
    if not agreeing:
        return _inside_claimed_range(mention, claim, evidence) or _assembled(period, evidence)
    best = max(agreeing, key=lambda found: likeness(mention, found))
    rivals = [found for found in evidence.periods if verdicts[found] is Agreement.CONFLICTS]
    if not rivals or not (once := events_of(mention, claim)):
        return best
    if not any(may_be_one_event(once, events_of(found, evidence)) for found in agreeing):
        return None if any(once & events_of(rival, evidence) for rival in rivals) else best
    return None if any(displaces(mention, rival, best) for rival in rivals) else best


def _rivals(
    mention: Mention[Period], claim: Reading, evidence: Reading, verdicts: dict[Mention[Period], Agreement]
) -> tuple[Rival, ...]:
    """Other dates for the same one-off event, unless a vaguer date for it leaves room for the claim's."""
    once = events_of(mention, claim)
    scores = {}
    for found in verdicts:
        events = events_of(found, evidence)
        if may_be_one_event(once, events) and (events or mention.sentence_words & found.clause_words):
            scores[found] = likeness(mention, found) + 2 * bool(once & events)
    vague = max((scores[found] for found in scores if verdicts[found] is Agreement.UNCLEAR), default=-1)
    return tuple(
        _rival(claim, mention.figure, found.figure, score)
        for found, score in scores.items()
        if verdicts[found] is Agreement.CONFLICTS and score > vague
    )


def _other_ends(
    mention: Mention[Period],
    claim: Reading,
    evidence: Reading,
    matches: dict[Mention[Period], Mention[Period] | None],
) -> tuple[Rival, ...]:
    """The same end of a range in the evidence that shares its other end with the claim's."""
    period = mention.figure
    ends = _range_around(period, claim) or ()
    for other, match in matches.items():
        if match and other.figure in ends and (theirs := _range_around(match.figure, evidence)):
            found = theirs[period.closes_range]
            if found != match.figure and compare_periods(period, found) is Agreement.CONFLICTS:
                return (_rival(claim, period, found, 3.0),)
    return ()


def _rival(claim: Reading, period: Period, found: Period, likelihood: float) -> Rival:
    return Rival(_in_full(found), (_swap(period, found),), likelihood)


def _assembled(period: Period, evidence: Reading) -> Mention[Period] | None:
    """A day whose year the evidence gives apart ("In 1990 ... on 5 May"), or by its own date."""
    if not period.days:
        return None
    dated = [found.figure.days for found in evidence.periods if found.figure.anchor is Anchor.CALENDAR]
    is_named = any(days and days[0].year == days[1].year == period.days[0].year for days in dated)
    is_recent = evidence.today and abs((evidence.today - period.days[0]).days) < 183
    for found in evidence.periods if is_named or is_recent or period.anchor is Anchor.RELATIVE else ():
        fits = found.figure.anchor is Anchor.YEARLESS and found.figure.length <= period.length
        if fits and compare_periods(period, found.figure) is Agreement.UNCLEAR:
            return found
    return None


def _inside_claimed_range(
    mention: Mention[Period], claim: Reading, evidence: Reading
) -> Mention[Period] | None:
    """A lone 1955 bears out "built between 1950 and 1960"."""
    claimed = _range_around(mention.figure, claim)
    if claimed and claimed[0].preposition.lower() == "between" and len(evidence.periods) == 1:
        found = evidence.periods[0]
        if _range_around(found.figure, claim) and events_of(found, evidence):
            return found
    return None


def _range_around(period: Period, reading: Reading) -> tuple[Period, Period] | None:
    for opening, closing in pairwise(mention.figure for mention in reading.periods):
        if closing.closes_range and opening.days and closing.days and period.days:
            inside = opening.days[0] <= period.days[0] and period.days[1] <= closing.days[1]
            if period in (opening, closing) or (inside and opening.anchor is closing.anchor is period.anchor):
                return opening, closing
    return None


def _is_a_life(opening: Period, reading: Reading) -> bool:
    """As in "Anna Berg (1874-1955)", which dates nothing that she did."""
    return bool(_BRACKET_AFTER_A_NAME.search(reading.text, 0, opening.start))


def _in_full(period: Period) -> str:
    """The "66" of "1961-66" is 1966."""
    return str(period.days[0].year) if period.days and len(period.text) == 2 else period.text


def _respell(claim: Reading, period: Period, found: Period) -> tuple[Edit, ...]:
    spelled_alike = period.text.lower() in found.text.lower()
    if spelled_alike and (
        period.preposition.lower() not in _SIDED or period.preposition == found.preposition
    ):
        return ()
    # "The end of the 1990s" is not the end of March 1999.
    is_a_part = period.length > found.length and _PART_OF.search(before(claim.text, period.start))
    return () if is_a_part or _range_around(period, claim) else (_swap(period, found),)


def _swap(period: Period, found: Period) -> Edit:
    """Put `found` in the place of `period`, with the preposition that it needs."""
    text = _in_full(found)
    if text.startswith("The ") or (found.anchor is Anchor.RELATIVE and text.split()[0].lower() not in MONTHS):
        text = text[0].lower() + text[1:]
    if period.preposition.lower() in _REPLACEABLE or (
        period.anchor is Anchor.RELATIVE and not period.preposition
    ):
        start = period.start - len(period.preposition) - bool(period.preposition)
        if found.preposition.lower() in _REPLACEABLE:
            text = f"{found.preposition.lower()} {text}"
        elif found.anchor is not Anchor.RELATIVE:
            text = f"{'on' if found.length == 1 or found.anchor is Anchor.WEEKDAY else 'in'} {text}"
        return Edit(start, period.end, text)
    if not period.preposition and found.days and found.anchor is Anchor.CALENDAR and period.length >= 365:
        if found.length < 365:  # "a 1994 film"
            text = str(found.days[0].year)
        if period.text.lower().startswith("the ") and not text.startswith("the "):
            text = f"the {text}"
    return Edit(period.start, period.end, text)
