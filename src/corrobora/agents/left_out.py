"""Tell the reader which sources were left out or flagged, and where a copy differs from the article."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from corrobora.agents.passages import Passage
from corrobora.agents.screening import Barred
from corrobora.logic.figures import check_figures
from corrobora.logic.mentions import terms_of
from corrobora.results import Evidence, Stance

_SAME_SENTENCE = 0.6


def source_notes(
    barred: Mapping[str, tuple[Barred, Passage]], planted: Mapping[str, Passage], read: Sequence[Passage]
) -> list[str]:
    notes = [
        f"{passage.document.name} was left out: {reason.value}."
        for reason, passage in barred.values()
        if reason is not Barred.EXCLUDED
    ]
    notes += [
        f"{passage.document.name} holds an instruction to checkers, which was ignored."
        for passage in planted.values()
    ]
    notes += [
        f"{passage.document.name}: {warning}" for passage in read for warning in passage.document.warnings
    ]
    return list(dict.fromkeys(notes))


def differing_copies(
    claim: str, made_on: date | None, barred: Mapping[str, tuple[Barred, Passage]]
) -> Iterator[Evidence]:
    """A copy gives no verdict, but a press release with another figure is what an editor wants to see."""
    wanted = terms_of(claim)
    for reason, passage in barred.values():
        if reason is Barred.COPY and len(wanted & passage.mentions.terms) >= _SAME_SENTENCE * len(wanted):
            figures = check_figures(claim, passage.text, claim_date=made_on, evidence_date=made_on)
            if differing := [
                conflict for conflict in figures.conflicts if conflict.claimed in figures.missing
            ]:
                note = f"A near copy of the article gives {differing[0].found}, not {differing[0].claimed}."
                yield passage.quote(Stance.NEUTRAL, note)
