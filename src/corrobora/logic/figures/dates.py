"""The claim's dates against the evidence's."""

import re
from itertools import pairwise

from corrobora.logic.figures.aboutness import displaces, likeness
from corrobora.logic.figures.agreement import Agreement, compare_periods
from corrobora.logic.figures.findings import Edit, Finding, Rival
from corrobora.logic.figures.periods import Anchor, Period
from corrobora.logic.figures.reading import Mention, Reading
from corrobora.logic.figures.words import word_before

# What happens once to its subject: another date for it is a contradiction, not another occasion.
_ONCE = re.compile(
    r"\b(?:born|birth|die[ds]|death|passed away|killed|murdered|assassinated|executed|buried"
    r"|found(?:ed|ing|ation)|establish\w+|formed|created|incorporated|set up|built|constructed|erected"
    r"|complet(?:ed|ion)|finished|(?:re)?open(?:ed|s|ing)|inaugurated|unveiled|launch\w*|introduced"
    r"|releas\w+|came out|publi(?:shed|cation)|premiered?|debut\w*|aired|written|wrote|composed|painted"
    r"|filmed|invented|discovered|patented|beg[au]n|started|ended|closed|demolished|destroyed|dissolved"
    r"|disbanded|abolished|sank|collapsed|burn(?:ed|t) down|broke (?:out|up)|signed|ratified|enacted|adopted"
    r"|married|divorced|graduated|retired|resigned|joined|crowned|knighted|inducted|appointed|became"
    r"|renamed|merged|acquired|bought|took place|occurred|happened|dates|independence|first|originally)\b",
    re.IGNORECASE,
)
_REPLACEABLE = ("in", "on", "during", "before", "after", "prior to", "by", "around", "circa")


def check_dates(claim: Reading, evidence: Reading) -> tuple[list[Finding], bool]:
    """A finding for each of the claim's dates, and whether the evidence is about another period."""
    matches = {mention: _match(mention, claim, evidence) for mention in claim.periods}
    unused = [found for found in evidence.periods if found not in matches.values()]
    findings = []
    elsewhen = False
    for mention, match in matches.items():
        period = mention.figure
        if match:
            same = (
                period.text.lower() in match.figure.text.lower() and period.preposition.lower() not in _SIDED
            )
            same = same or (period.text, period.preposition) == (match.figure.text, match.figure.preposition)
            in_range = _range_around(period, claim)
            edits = () if same or in_range else (_swap(claim.text, period, match.figure),)
            findings.append(Finding(period.text, True, edits))
            continue
        if covering := _range_around(period, evidence):
            # Whether the date falls in the range or should be one of its ends depends on the verb.
            opening, closing = covering
            working = f"{period.text} is between {opening.text} and {_in_full(closing)}."
            if not _happens_once(mention, claim):
                findings.append(Finding(period.text, True, working=working))
                continue
        verdicts = {found: compare_periods(period, found.figure) for found in unused}
        others = [found for found in unused if verdicts[found] is Agreement.CONFLICTS]
        vague = max((likeness(mention, f) for f in unused if verdicts[f] is Agreement.UNCLEAR), default=-1)
        rivals: tuple[Rival, ...] = ()
        if _happens_once(mention, claim) or (_range_around(period, claim) and any(matches.values())):
            rivals = tuple(
                Rival(_in_full(found.figure), (_swap(claim.text, period, found.figure),), score)
                for found in others
                if (score := likeness(mention, found)) > vague
            )
        elif others and vague < 0:
            elsewhen = True
        findings.append(
            Finding(period.text, None if period.text.lower() == "today" else False, rivals=rivals)
        )
    other_period = elsewhen and not any(finding.borne_out or finding.rivals for finding in findings)
    return findings, other_period


_SIDED = ("before", "after", "prior to")


def _match(mention: Mention[Period], claim: Reading, evidence: Reading) -> Mention[Period] | None:
    period = mention.figure
    verdicts = {found: compare_periods(period, found.figure) for found in evidence.periods}
    agreeing = [found for found in evidence.periods if verdicts[found] is Agreement.AGREES]
    if not agreeing:
        return _inside_claimed_range(period, claim, evidence) or _assembled(period, evidence)
    best = max(agreeing, key=lambda found: likeness(mention, found))
    rivals = [found for found in evidence.periods if verdicts[found] is Agreement.CONFLICTS]
    once = _happens_once(mention, claim)
    return None if once and any(displaces(mention, rival, best) for rival in rivals) else best


def _assembled(period: Period, evidence: Reading) -> Mention[Period] | None:
    """A full date whose day and year the evidence gives apart: "In 1990 ... on 5 May"."""
    if period.anchor is not Anchor.CALENDAR or not period.days:
        return None
    year = period.days[0].year
    dated = [f.figure.days for f in evidence.periods if f.figure.anchor is Anchor.CALENDAR]
    if any(days and days[0].year == days[1].year == year for days in dated):
        for found in evidence.periods:
            if found.figure.anchor is Anchor.YEARLESS and found.figure.length <= period.length:
                if compare_periods(period, found.figure) is Agreement.UNCLEAR:
                    return found
    return None


def _inside_claimed_range(period: Period, claim: Reading, evidence: Reading) -> Mention[Period] | None:
    """ "Built between 1950 and 1960" is borne out by a lone 1955."""
    claimed = _range_around(period, claim)
    if claimed and claimed[0].preposition.lower() == "between" and len(evidence.periods) == 1:
        found = evidence.periods[0]
        if _range_around(found.figure, claim) and _ONCE.search(claim.text):
            return found
    return None


def _range_around(period: Period, reading: Reading) -> tuple[Period, Period] | None:
    for opening, closing in pairwise(mention.figure for mention in reading.periods):
        if closing.closes_range and opening.days and closing.days and period.days:
            inside = opening.days[0] <= period.days[0] and period.days[1] <= closing.days[1]
            if period in (opening, closing) or (inside and opening.anchor is closing.anchor is period.anchor):
                return opening, closing
    return None


def _happens_once(mention: Mention[Period], claim: Reading) -> bool:
    period = mention.figure
    article = word_before(claim.text, period.start).lower()
    if article in ("a", "an"):  # "is a 1994 film"
        return True
    if article == "the" and period.length > 31:  # "the 2019 final" names an edition
        return False
    start, end = mention.clause
    if not mention.clause_words:  # "(born) ..., 1950," or "(1950-2001)"
        start = mention.sentence[0]
    counts = [m.figure for m in claim.quantities if start <= m.figure.start < end and not m.figure.incidental]
    # "Opened 5 schools in 2020" may well be said of every year.
    return any(
        not any(0 <= count.start - verb.end() <= 1 or count.end <= verb.start() for count in counts)
        for verb in _ONCE.finditer(claim.text, start, end)
    )


def _in_full(period: Period) -> str:
    return str(period.days[0].year) if period.days and len(period.text) == 2 else period.text


def _swap(claim: str, period: Period, found: Period) -> Edit:
    """Put `found` in the place of `period`, with the preposition that it needs."""
    text = _in_full(found)
    if found.anchor is Anchor.RELATIVE or text.startswith("The "):
        text = (
            text
            if text.split()[0].istitle() and " " in text and text[0] in "JFMASOD"
            else text[0].lower() + text[1:]
        )
    if period.preposition.lower() in _REPLACEABLE or (
        period.anchor is Anchor.RELATIVE and not period.preposition
    ):
        start = period.start - len(period.preposition) - bool(period.preposition)
        if found.preposition.lower() in _REPLACEABLE:
            return Edit(start, period.end, f"{found.preposition.lower()} {text}")
        if found.anchor is Anchor.RELATIVE:
            return Edit(start, period.end, text)
        one_day = found.length == 1 or found.anchor is Anchor.WEEKDAY
        return Edit(start, period.end, f"{'on' if one_day else 'in'} {text}")
    if not period.preposition and found.days and found.anchor is Anchor.CALENDAR and period.length >= 365:
        if found.length < 365:  # "a 1994 film"
            text = str(found.days[0].year)
        if period.text.lower().startswith("the ") and not text.startswith("the "):
            text = f"the {text}"
    return Edit(period.start, period.end, text)
