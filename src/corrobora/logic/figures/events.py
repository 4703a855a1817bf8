"""What happens once to its subject, so that another date for it is a contradiction."""

import re

from corrobora.logic.figures.periods import Period
from corrobora.logic.figures.reading import Mention, Reading
from corrobora.logic.figures.words import word_after, word_before

_REPEATABLE = (
    r"(?:re-?\w+|elect|award|nominat|nam|rank|select|injur|arrest|fin|su|flood|damag|attack|visit|defeat|suspend"
    r"|promot|us|perform|featur|employ|bas|report|record|invit|honou?r|jail|charg|inspect|test|expand|extend)ed"
)
_KINDS = {
    "birth": r"born|birth",
    "death": r"die[ds]|death|passed away|killed|murdered|assassinated|executed|buried",
    "making": r"founded|founding|foundation|establish\w+|formed|created|incorporated|set up|built|constructed"
    r"|erected|written|wrote|composed|painted|filmed|invented|discovered|patented|dates",
    "start": r"beg[au]n|started|broke out|joined|became|appointed|crowned|first|originally",
    "debut": r"(?:re)?open(?:ed|s|ing)|inaugurated|unveiled|launch\w*|introduced|releas\w+|came out"
    r"|publi(?:shed|cation)|premiered?|debut\w*|aired|complet(?:ed|ion)|finished",
    "end": r"ended|closed|shut|demolished|destroyed|dissolved|disbanded|abolished|sank|collapsed"
    r"|burn(?:ed|t) down|broke up|retired|resigned|divorced",
    "occasion": r"signed|ratified|enacted|adopted|passed|married|graduated|knighted|inducted|renamed|merged"
    r"|acquired|bought|took place|occurred|happened|struck|erupted|crashed|landed|independence"
    r"|(?:came|went|entered) into \w+|took effect|(?:was|is)(?= (?:in|on) )"
    # Most things that are done to a subject are done once.
    rf"|(?:(?<=was )|(?<=were ))(?!{_REPEATABLE})(?:[a-z]+ed|held|sold|made|won|found)(?= (?:in|on) )",
}
_EVENT = re.compile(r"\b(?:" + "|".join(f"(?P<{kind}>{words})" for kind, words in _KINDS.items()) + r")\b")
_ONE_OF_MANY = ("a", "an", "another", "several", "many", "new")
_LIFE = {"birth", "death"}


def events_of(mention: Mention[Period], reading: Reading) -> set[str]:
    """The kinds of one-off event that a date may be the date of."""
    period, text = mention.figure, reading.text
    if word_before(text, period.start).lower() in ("a", "an"):  # "is a 1994 film"
        return {"making", "debut"}
    if word_before(text, period.start).lower() == "the" and period.length > 31:  # "the 2019 final"
        return set()
    if _is_life_date(mention, reading):
        return {"death" if period.closes_range else "birth"}
    start, end = mention.clause
    if not mention.clause_words:  # "born in Selm, in 1950"
        start = mention.sentence[0]
    counts = [
        m.figure for m in reading.quantities if start <= m.figure.start < end and not m.figure.incidental
    ]
    # "Opened 5 schools in 2020" may well be said of every year.
    return {
        str(verb.lastgroup)
        for verb in _EVENT.finditer(text[start:end].lower())
        if not any(c.start == start + verb.end() + 1 or c.end <= start + verb.start() for c in counts)
        and (verb.lastgroup == "start" or word_after(text, start + verb.end()) not in _ONE_OF_MANY)
    }


def _is_life_date(mention: Mention[Period], reading: Reading) -> bool:
    """One of the dates in "Ada Fenn (1876 – 1914) was"."""
    start = mention.figure.start
    bracket = reading.text.rfind("(", max(0, start - 60), start)
    if (
        bracket < 0
        or ")" in reading.text[bracket:start]
        or not word_before(reading.text, bracket)[:1].isupper()
    ):
        return False
    closing = next(
        (m.figure for m in reading.periods if m.figure.start >= start and m.figure.closes_range), None
    )
    if not closing or closing.start - start > 30:
        return False
    return reading.text.startswith((") was", "), ", ") is"), closing.end)


def may_be_one_event(ours: set[str], theirs: set[str]) -> bool:
    """Whether two dates can be of the same event. An unknown kind rules nothing out."""
    if not ours or not theirs or ours & theirs:
        return True
    endings = {"death", "end"}
    if ours <= endings or theirs <= endings:
        return ours | theirs <= endings
    return not (ours | theirs) & _LIFE


def is_of_a_life(mention: Mention[Period], reading: Reading) -> bool:
    return bool(events_of(mention, reading) & _LIFE)
