"""The words and initials that tell two bearers of one name apart, as in "New Selm" and "John Marr Jr."."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from corrobora.logic.grammar.tagging import at, tag
from corrobora.logic.grammar.words import words
from corrobora.logic.mentions import Terms, name_spans, terms_of

_BEFORE_ANOTHER_PLACE = words(
    "north south east west northern southern eastern western central upper lower inner outer "
    "new old greater little"
)
_AFTER_ANOTHER_BEARER = words(
    "county province state district region prefecture municipality borough township parish jr sr"
)
_INITIAL = re.compile(r"[A-Z]\.")
_MARKS = terms_of(" ".join(_BEFORE_ANOTHER_PLACE | _AFTER_ANOTHER_BEARER))


def other_bearer(name: Terms, claim: str, texts: Iterable[str]) -> str | None:
    """Such as "New Selm" for "Selm", where the texts never have the name as the claim does."""
    core = frozenset(term for term in name - _MARKS if len(term) > 1)
    asked = list(_spellings(core, claim))
    said = [spelling for text in texts for spelling in _spellings(core, text)]
    if not asked or any(ours.may_be(theirs) for ours in asked for theirs in said):
        return None
    return said[0].text if said else None


@dataclass(frozen=True)
class _Spelling:
    text: str
    marks: Terms
    initials: Terms

    def may_be(self, other: "_Spelling") -> bool:
        """A surname alone, or a name inside a longer title, may be anybody's."""
        if self._core != other._core:
            return True
        return self.marks == other.marks and (
            self.initials <= other.initials or other.initials <= self.initials
        )

    @property
    def _core(self) -> Terms:
        return terms_of(_INITIAL.sub("", self.text)) - _MARKS


def _spellings(core: Terms, text: str) -> Iterator[_Spelling]:
    tokens = tag(text)
    for span in name_spans(tokens):
        # At the start of a sentence, "New" is not taken for a part of the name.
        before = at(tokens, span.start - 1)
        start = span.start - (before.text.istitle() and before.word in _BEFORE_ANOTHER_PLACE)
        run = tokens[start : span.stop]
        if core & terms_of(spelt := text[run[0].start : run[-1].end]):
            marks = {token.word for token in run[:-1]} & _BEFORE_ANOTHER_PLACE
            marks |= {token.word.rstrip(".") for token in run[1:]} & _AFTER_ANOTHER_BEARER
            yield _Spelling(spelt, frozenset(marks), frozenset(_INITIAL.findall(spelt)))
