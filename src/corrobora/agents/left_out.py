"""Tell the reader which sources were left out or flagged, and where a copy differs from the article."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from corrobora.agents.passages import Passage
from corrobora.agents.screening import Barred
from corrobora.logic.figures import check_figures
from corrobora.logic.mentions import rival_names, terms_of
from corrobora.logic.voice.lexicon import NEGATION, fold
from corrobora.results import Evidence, Stance

_SAME_SENTENCE = 0.6
_A_FEW_WORDS = 3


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
    """A copy gives no verdict, but an editor wants to see where a press release differs."""
    wanted = terms_of(claim)
    for reason, passage in barred.values():
        is_close = len(wanted & passage.mentions.terms) >= _SAME_SENTENCE * len(wanted)
        if reason is Barred.COPY and is_close and (difference := _difference(claim, made_on, passage.text)):
            yield passage.quote(Stance.NEUTRAL, f"A near copy of the article {difference}.")


def _difference(claim: str, made_on: date | None, sentence: str) -> str | None:
    figures = check_figures(claim, sentence, claim_date=made_on, evidence_date=made_on)
    pairs = [(one.claimed, one.found) for one in figures.conflicts if one.claimed in figures.missing]
    for claimed, found in pairs or rival_names(claim, sentence):
        return f"gives {found}, not {claimed}"
    if bool(NEGATION.search(fold(claim))) != bool(NEGATION.search(fold(sentence))):
        return "differs by a negation" if len(terms_of(claim) ^ terms_of(sentence)) <= _A_FEW_WORDS else None
    return None
