"""The people and things that an article has named so far."""

from collections.abc import Iterator

from corrobora.logic.grammar.antecedents import COMPANY_FORMS, is_bare_name, is_title
from corrobora.logic.grammar.clauses import Clause, is_saying, is_time, mid_sentence
from corrobora.logic.grammar.lexicon import is_common_word
from corrobora.logic.grammar.tagging import Tokens, at, in_title_case
from corrobora.logic.grammar.words import NAME_PARTICLES, words

_MAX_NAME_WORDS = 4
_CLASSIFIERS = words("lake river fort cape hurricane storm")
"""Nouns that stand before a name, as in "Lake Orva"."""


class Names:
    """Where two candidates share a key, it holds None, and nothing is substituted."""

    def __init__(self) -> None:
        self._people: dict[str, str | None] = {}
        self._things: dict[str, str | None] = {}
        self._parties: set[str] = set()
        """Names of what is neither a person nor plainly a place."""
        self._agents: set[str] = set()

    def person(self, surname: str) -> str | None:
        return self._people.get(surname)

    def is_person(self, phrase: Tokens) -> bool:
        return is_bare_name(phrase) and self.person(phrase[-1].text) is not None

    def thing(self, noun: str) -> str | None:
        """What "the ferry" stands for."""
        if noun in ("company", "firm") and noun not in self._things and len(self._parties) == 1:
            return next(iter(self._parties & self._agents), None)
        return self._things.get(noun)

    def forget_things(self) -> None:
        self._things.clear()

    def learn(self, text: str, tokens: Tokens, clause: Clause | None) -> None:
        if in_title_case(tokens):
            return
        for start, end in _runs(tokens, names_only=True):
            self._learn_person(text, tokens, start, end)
            self._learn_party(text, tokens, start, end, clause)
        defined = _defined_noun(clause)
        for start, end in _runs(tokens, names_only=False):
            if clause and end - 1 == defined:
                _note(self._things, tokens[defined].word, mid_sentence(clause.quote(clause.subject)))
            else:
                self._learn_thing(text, tokens, start, end)

    def _learn_party(self, text: str, tokens: Tokens, start: int, end: int, clause: Clause | None) -> None:
        name = tokens[start:end]
        is_subject = clause is not None and (start, end) == (clause.subject_start, clause.subject_end)
        is_company = name[-1].word.rstrip(".") in COMPANY_FORMS
        is_place = at(tokens, start - 1).word in ("in", "near", "across")
        if is_company or not (is_place or self.is_person(name)):
            wording = text[name[0].start : name[-1].end]
            if is_company and is_subject:
                self._parties.clear()
            self._parties.add(wording)
            if is_subject:
                self._agents.add(wording)

    def _learn_person(self, text: str, tokens: Tokens, start: int, end: int) -> None:
        titles = [index for index in range(start, end - 1) if is_title(tokens[index].word)]
        before, after = at(tokens, start - 1), at(tokens, end)
        name = tokens[titles[-1] + 1 if titles else start : end]
        if len(name) == 3 and name[0].text.isupper() and name[0].text.isalpha():
            name = name[1:]
        if len(name) < 2:
            if name[0].text in self._people and before.word in ("in", "at", "the"):
                self._people[name[0].text] = None
            return
        is_introduced = bool(titles) or at(tokens, end + 1).word == "who" or before.tag == "NN"
        is_introduced = is_introduced or is_saying(before) or is_saying(after) or after.word == ":"
        unusual = [not is_common_word(token.text) for token in name]
        looks_personal = (unusual[0] or (is_introduced and any(unusual)) or bool(titles)) and len(name) < 4
        is_other = (before.tag == "DT" and not titles) or before.word in ("in", "at", "near")
        is_other = is_other or name[0].word in _CLASSIFIERS
        if looks_personal and not is_other and name[-1].word.rstrip(".") not in COMPANY_FORMS:
            _note(self._people, name[-1].text, text[name[0].start : name[-1].end])
        elif not titles and self.person(name[-1].text) != text[name[0].start : name[-1].end]:
            # After "Ford Motor Company", a bare "Ford" may be either.
            self._people.update((token.text, None) for token in (name[0], name[-1]))

    def _learn_thing(self, text: str, tokens: Tokens, start: int, end: int) -> None:
        phrase, head = tokens[start:end], tokens[end - 1]
        wording = text[phrase[0].start : head.end]
        while at(tokens, start - 1).tag == "JJ":
            start -= 1
        opener = at(tokens, start - 1)
        is_named = len(phrase) > 1 and phrase[0].is_name and len(phrase) <= _MAX_NAME_WORDS
        if is_named and head.word.rstrip(".") in COMPANY_FORMS and head.is_name:
            return
        if is_named and head.is_name and phrase[0].word in _CLASSIFIERS and opener.word != "of":
            _note(self._things, phrase[0].word, f"the {wording}" if opener.word == "the" else wording)
        elif is_named and (opener.word == "the" or (head.is_name and opener.tag != "DT")):
            if not self.is_person(phrase) or is_common_word(head.text):
                _note(self._things, head.word, f"the {wording}" if opener.word == "the" else wording)
        elif opener.word != "the" or len(phrase) > 1 or at(tokens, end).word == "of":
            # "A ferry", "its ferry" or "the car ferry" may be another one.
            self._things[head.word] = None


def _note(known: dict[str, str | None], key: str, name: str) -> None:
    if (known.setdefault(key, name) or "").lower() != name.lower():
        known[key] = None


def _runs(tokens: Tokens, *, names_only: bool) -> Iterator[tuple[int, int]]:
    start = None
    for index in range(len(tokens) + 1):
        token = at(tokens, index)
        joins = token.word in NAME_PARTICLES and at(tokens, index + 1).is_name
        inside = (token.is_name if names_only else token.is_noun) and not is_time(tokens, index)
        if start is None and inside:
            start = index
        elif start is not None and not (inside or joins):
            yield start, index
            start = None


def _defined_noun(clause: Clause | None) -> int | None:
    """Where "company" stands in "Acme is a small company"."""
    if not clause or not clause.is_copular or at(clause.complement, 0).word not in ("a", "an"):
        return None
    if not is_bare_name(clause.subject[clause.subject[0].word == "the" :]):
        return None
    ends = (end for _, end in _runs(clause.tokens, names_only=False) if end > clause.main_verb_index + 1)
    return next((end - 1 for end in ends if not clause.tokens[end - 1].is_name), None)
