"""The words and initials that tell two bearers of one name apart, as in "New Selm" and "John Marr Jr."."""

import re
from collections.abc import Iterable

from corrobora.logic.grammar.tagging import at, tag
from corrobora.logic.grammar.words import words
from corrobora.logic.mentions import Terms, name_spans, terms_of

_BEFORE_ANOTHER_PLACE = words(
    "north south east west northern southern eastern western central upper lower inner outer "
    "new old great greater little"
)
_AFTER_ANOTHER_BEARER = words(
    "county province state district region prefecture municipality borough township parish jr sr"
)
_INITIAL = re.compile(r"[A-Z]\.")


def other_bearer(name: Terms, claim: str, texts: Iterable[str]) -> str | None:
    """Such as "New Selm" for "Selm", where the texts never have the name as the claim does."""
    asked = _forms(name, claim)
    said = {form: marks for text in texts for form, marks in _forms(name, text).items()}
    if not asked or any(_may_be_one(ours, theirs) for ours in asked.values() for theirs in said.values()):
        return None
    return next(iter(said), None)


def _forms(name: Terms, text: str) -> dict[str, tuple[Terms, Terms]]:
    """Each spelling of the name, with the words and the initials that set it apart."""
    tokens, core = tag(text), name - terms_of(" ".join(_BEFORE_ANOTHER_PLACE | _AFTER_ANOTHER_BEARER))
    forms = {}
    for span in name_spans(tokens):
        # At the start of a sentence, "New" is not taken for a part of the name.
        before = at(tokens, span.start - 1)
        run = tokens[
            span.start - (before.text.istitle() and before.word in _BEFORE_ANOTHER_PLACE) : span.stop
        ]
        if core & terms_of(form := text[run[0].start : run[-1].end]):
            attached = {token.word for token in run[:-1]} & _BEFORE_ANOTHER_PLACE
            attached |= {token.word.rstrip(".") for token in run[1:]} & _AFTER_ANOTHER_BEARER
            forms[form] = frozenset(attached), frozenset(_INITIAL.findall(form))
    return forms


def _may_be_one(ours: tuple[Terms, Terms], theirs: tuple[Terms, Terms]) -> bool:
    return ours[0] == theirs[0] and (ours[1] <= theirs[1] or theirs[1] <= ours[1])
