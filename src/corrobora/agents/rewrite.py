"""Write the searches for a claim: first as it stands, then otherwise when that settles nothing."""

from collections.abc import Sequence
from typing import Protocol

from corrobora.agents.readings import Reading
from corrobora.logic.figures import find_periods, find_quantities
from corrobora.logic.grammar.tagging import tag
from corrobora.logic.mentions import mentions, names_in, terms_of
from corrobora.tools.web import Query

_BRIDGES = 2


class Rewriter(Protocol):
    async def rewrite(self, claim: str, tried: Sequence[str], readings: Sequence[Reading]) -> Query:
        """The next search, given the earlier ones and what they found."""


class LocalRewriter:
    async def rewrite(self, claim: str, tried: Sequence[str], readings: Sequence[Reading]) -> Query:
        if not tried:
            return Query(claim, _keywords(claim))
        # A wrong figure is in no source, and a name that the first search found may lead to the rest.
        wording = _without_figures(claim)
        bridges = _new_names(claim, readings)[:_BRIDGES]
        keywords = _keywords(wording)
        names = names_in(tag(wording))
        others = [word for word in keywords if word not in names]
        return Query(" ".join([*bridges, *keywords]) or claim, (*(bridges or names)[:1], *reversed(others)))


def _keywords(text: str) -> tuple[str, ...]:
    """Names, then nouns, then the other words that carry meaning."""
    tokens = tag(text)
    names = names_in(tokens)
    named = terms_of(" ".join(names))
    rest = [token for token in tokens if terms_of(token.text) - named]
    rest.sort(key=lambda token: (token.tag == "CD", not token.is_noun))
    return tuple(dict.fromkeys([*names, *(token.text for token in rest)]))


def _without_figures(claim: str) -> str:
    spans = [(figure.start, figure.end) for figure in find_quantities(claim)]
    spans += [(period.start, period.end) for period in find_periods(claim)]
    kept = (
        character
        for index, character in enumerate(claim)
        if not any(start <= index < end for start, end in spans)
    )
    return " ".join("".join(kept).split())


def _new_names(claim: str, readings: Sequence[Reading]) -> list[str]:
    """When the subject is a description ("the owner of the mill"), names that may be what it describes."""
    asked = mentions(claim)
    if not asked.describes_subject:
        return []
    return [
        name
        for reading in readings[:1]
        if asked.subject & reading.passages[0].mentions.terms
        for name in names_in(tag(reading.passages[0].text))
        if not terms_of(name) & asked.terms
    ]
