"""The frame of a clause: what is fronted, the subject and the verb."""

import re
from dataclasses import dataclass

from corrobora.logic.grammar.lexicon import verb_lemma
from corrobora.logic.grammar.tagging import Token, Tokens, at, tag
from corrobora.logic.grammar.words import (
    AUXILIARIES,
    BE,
    CONNECTIVES,
    MONTHS,
    PERIODS,
    QUANTIFIERS,
    SAYING,
    SUBORDINATORS,
    TIME_WORDS,
    WEEKDAYS,
    words,
)

_FRONTED = words("IN RB TO VBG VBN WRB")
_YEAR = re.compile(r"(1\d|20)\d\d(s|[-–/]\d+)?")


@dataclass(frozen=True)
class Clause:
    text: str
    tokens: Tokens
    subject_start: int
    subject_end: int
    verb_index: int

    @property
    def front(self) -> Tokens:
        return self.tokens[: self.subject_start]

    @property
    def subject(self) -> Tokens:
        return self.tokens[self.subject_start : self.subject_end]

    @property
    def verb(self) -> Token:
        return self.tokens[self.verb_index]

    @property
    def main_verb_index(self) -> int:
        """The last verb of a group such as "has not been built"."""
        last = self.verb_index
        for index in range(last + 1, len(self.tokens)):
            token, helper = self.tokens[index], self.tokens[last]
            if token.tag in ("VB", "VBN", "VBG") and (helper.word in AUXILIARIES or helper.tag == "MD"):
                last = index
            elif token.tag != "RB":
                break
        return last

    @property
    def main_verb(self) -> Token:
        return self.tokens[self.main_verb_index]

    @property
    def complement(self) -> Tokens:
        return self.tokens[self.main_verb_index + 1 :]

    @property
    def is_passive(self) -> bool:
        group = self.tokens[self.verb_index : self.main_verb_index]
        return self.main_verb.tag == "VBN" and any(token.word in BE for token in group)

    @property
    def is_copular(self) -> bool:
        return self.main_verb.word in BE or self.main_verb.word == "'s"

    @property
    def is_past(self) -> bool:
        return self.verb.tag == "VBD"

    @property
    def is_simple(self) -> bool:
        """Whether nothing after the subject opens another clause."""
        rest = self.tokens[self.verb_index + 1 :]
        return not any(
            t.is_finite or t.word in SUBORDINATORS or t.word == ":" for t in rest if not t.enclosed
        )

    @property
    def has_definite_subject(self) -> bool:
        """False for "40% of voters" or "few towns", where the predicate decides who is meant."""
        first = self.subject[0]
        opens_with_amount = first.tag in ("CD", "RB", "IN", "TO", "JJR", "JJS") or first.word in QUANTIFIERS
        return not opens_with_amount and not any(t.word in ("or", "nor") for t in self.subject)

    def quote(self, tokens: Tokens) -> str:
        return self.text[tokens[0].start : tokens[-1].end] if tokens else ""


def parse(text: str) -> Clause | None:
    """The main clause, or None when no subject and verb are found."""
    tokens = tag(text)
    start = _subject_start(tokens)
    verb = _main_verb(tokens, start)
    if verb is None:
        return None
    end = verb
    while end > start and tokens[end - 1].tag == "RB":
        end -= 1
    if not any(
        t.is_noun or t.tag in ("PRP", "CD", "DT", "EX") or t.word == "that" for t in tokens[start:end]
    ):
        return None
    return Clause(text, tokens, start, end, verb)


def is_break(tokens: Tokens, index: int) -> bool:
    """Whether this is a comma between phrases, rather than the one in "May 5, 2011"."""
    in_date = is_year(at(tokens, index + 1)) and is_month(at(tokens, index - 2))
    return tokens[index].word == "," and not tokens[index].enclosed and not in_date


def _subject_start(tokens: Tokens) -> int:
    start = 0
    while at(tokens, start).word in CONNECTIVES or at(tokens, start).word == ",":
        start += 1
    while at(tokens, start).tag in _FRONTED or is_time(tokens, start) or is_time(tokens, start + 1):
        end = _fronted_end(tokens, start)
        if end is None:
            break
        start = end
    return start


def _fronted_end(tokens: Tokens, start: int) -> int | None:
    if tokens[start].word == "that":
        return None
    holds_clause = tokens[start].word in SUBORDINATORS | {"after", "before", "since", "as", "once"}
    for index in range(start, len(tokens)):
        token, after = tokens[index], at(tokens, index + 1)
        if is_break(tokens, index):
            # "In Skarn, Norland, the..." runs on to the next comma.
            runs_on = at(tokens, index - 1).is_name and after.is_name and at(tokens, index + 2).word == ","
            if not runs_on or at(tokens, index + 3).is_finite:
                return index + 1
        if token.is_finite and not holds_clause:
            return None
        opens_subject = after.tag in ("DT", "PRP", "PRP$", "NNP", "NNS", "NN") and not is_time(
            tokens, index + 1
        )
        if is_time(tokens, index) and opens_subject and not holds_clause and token.word not in TIME_WORDS:
            return index + 1 if tokens[start].tag != "DT" and index > start else None
    return None


def _main_verb(tokens: Tokens, start: int) -> int | None:
    # An aside runs to the comma that a verb follows.
    resumes = [i for i in range(start, len(tokens)) if is_break(tokens, i) and _verb_at(tokens, i + 1)]
    index, in_relative = start, False
    while index < len(tokens):
        token = tokens[index]
        if token.enclosed:
            pass
        elif index > start and is_break(tokens, index):
            index = next((i for i in resumes if i > index), index)
        elif index > start and token.word in ("who", "which", "that"):
            in_relative = True
        elif token.is_finite:
            if not in_relative:
                return index
            in_relative = False
        index += 1
    return None


def _verb_at(tokens: Tokens, index: int) -> bool:
    return at(tokens, skip_adverbs(tokens, index)).is_finite


def skip_adverbs(tokens: Tokens, index: int) -> int:
    while at(tokens, index).tag == "RB" or at(tokens, index).word == "later":
        index += 1
    return index


def is_year(token: Token) -> bool:
    return bool(_YEAR.fullmatch(token.word))


def is_month(token: Token) -> bool:
    return token.word in MONTHS and token.text[0].isupper()


def is_time(tokens: Tokens, index: int) -> bool:
    token, before = at(tokens, index), at(tokens, index - 1)
    if token.tag == "CD" and (is_month(before) or is_month(at(tokens, index + 1))):
        return True
    if token.word in PERIODS:
        return before.word in ("last", "next", "this", "that", "same", "following", "previous")
    return is_year(token) or is_month(token) or token.word in WEEKDAYS or token.word in TIME_WORDS


def has_time(tokens: Tokens) -> bool:
    return any(is_time(tokens, index) for index in range(len(tokens)))


def has_figure(tokens: Tokens) -> bool:
    """Whether there is a number that is not part of a date."""
    return any(t.tag == "CD" and t.word != "one" and not is_time(tokens, i) for i, t in enumerate(tokens))


def has_name(tokens: Tokens) -> bool:
    return any(token.is_name and not is_time(tokens, i) for i, token in enumerate(tokens))


def is_saying(token: Token) -> bool:
    return token.tag.startswith("VB") and verb_lemma(token.word) in SAYING


def mid_sentence(text: str) -> str:
    """The wording without the capital that it owes to opening a sentence."""
    first = at(tag(text), 0)
    return (
        text[0].lower() + text[1:]
        if first.text.istitle() and not first.is_name and first.text != "I"
        else text
    )


def capitalised(text: str) -> str:
    first = text.split(" ", 1)[0]
    return text[0].upper() + text[1:] if first.islower() else text
