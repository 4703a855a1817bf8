"""Ask an LLM about a claim that the local models left unsettled, and check what it cites."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from corrobora.agents.passages import Group, Passage, Retrieved
from corrobora.agents.reader import Reader
from corrobora.agents.readings import Reading
from corrobora.budget import note
from corrobora.logic.predicates import Signal
from corrobora.models import Models
from corrobora.models.llm import LLM
from corrobora.prompts.judge import JUDGE, Case, Citation, ShownPassage

_SHOWN = 10
_CITED = 4
_LONGEST_PASSAGE = 800
_LEAST_RELEVANCE = -6.0
"""A passage further off than this is not worth paying for."""
_SAME_QUOTES = str.maketrans("‘’“”", "''\"\"")


@dataclass(frozen=True)
class LLMJudge:
    llm: LLM
    models: Models

    async def read(
        self, claim: str, made_on: date | None, searches: Sequence[Retrieved], readings: Sequence[Reading]
    ) -> Reading | None:
        """The cited passages, read by the local models like any others, with the LLM's stance added."""
        found = _merged(searches)
        # A later link in a chain of facts has little relevance to the claim's own words.
        read = [passage for reading in reversed(readings) for passage in reading.passages]
        relevant = [passage for passage in found.passages if passage.relevance >= _LEAST_RELEVANCE]
        candidates = [*relevant[: _SHOWN // 2], *read, *relevant] if relevant else []
        shown = {f"p{number}": one for number, one in enumerate(_to_show(claim, candidates), 1)}
        if not shown:
            return None
        passages = [
            ShownPassage(
                id=name, source=one.context or None, date=one.document.date, text=one.text[:_LONGEST_PASSAGE]
            )
            for name, one in shown.items()
        ]
        judgement = await self.llm.ask(JUDGE, Case(claim=claim, made_on=made_on, passages=passages))
        if judgement.stance == "neither":
            return None
        cited = _cited(judgement.citations, shown)
        if not cited:
            note("An LLM judgement was set aside: it did not quote the passages that it was shown.")
            return None
        among = tuple(shown.values())
        group = tuple(dict.fromkeys(one for passage in cited for one in passage.with_antecedent(among)))
        reading = await Reader(claim, made_on, self.models, found).read(group)
        stance = 1.0 if judgement.stance == "supports" else -1.0
        return replace(reading, signals=reading.signals | {Signal.LLM: stance})


def _merged(searches: Sequence[Retrieved]) -> Retrieved:
    passages = dict.fromkeys(passage for search in searches for passage in search.passages)
    return replace(searches[-1], passages=sorted(passages, key=lambda passage: -passage.relevance))


def _to_show(claim: str, passages: Sequence[Passage]) -> list[Passage]:
    """Only what a source asserts itself, so no rumour can be cited and no planted order is read."""
    shown: dict[Passage, None] = {}
    for passage in passages:
        if len(shown) >= _SHOWN:
            break
        if passage.asserts(claim):
            earlier = passage.antecedent
            shown |= dict.fromkeys([earlier, passage] if earlier and earlier.asserts(claim) else [passage])
    return list(shown)


def _cited(citations: Sequence[Citation], shown: Mapping[str, Passage]) -> Group:
    """The most relevant first. None at all if a single id or quote is invented."""
    cited = []
    for citation in citations:
        passage, quote = shown.get(citation.passage), _evened(citation.quote)
        if passage is None or not quote or quote not in _evened(passage.text):
            return ()
        cited.append(passage)
    return tuple(sorted(dict.fromkeys(cited), key=lambda passage: -passage.relevance)[:_CITED])


def _evened(text: str) -> str:
    return " ".join(text.translate(_SAME_QUOTES).split())
