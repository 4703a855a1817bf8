"""What a text says of who or where a name's bearer is, as statements that can be put to another text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from corrobora.logic.grammar.clauses import capitalised, is_break, mid_sentence, parse
from corrobora.logic.grammar.lexicon import is_common_word, lemmas, usual_tags
from corrobora.logic.grammar.tagging import Tokens, at, tag
from corrobora.logic.grammar.words import SUBORDINATORS, TITLES, words
from corrobora.logic.mentions import Terms, name_spans, terms_of

_QUALIFIED_TITLE = re.compile(r"(?P<name>[^(]+) \((?P<kind>[^()]*\b[a-z]+)\)")
_PHRASE_ENDS = SUBORDINATORS | {".", ";", "("}
_FULL_NAME = 2
_FORMS_OF_ADDRESS = words("mr mrs ms miss dr sir dame lord lady")


@dataclass(frozen=True)
class Introduction:
    statement: str
    """As in "Anna Berg is a chemist." """
    rest: str | None = None
    """The sentence without it. None when the sentence says nothing else."""


def introductions(name: Terms, sentence: str) -> Iterator[Introduction]:
    tokens, clause = tag(sentence), parse(sentence)
    subject = range(clause.subject_start, clause.subject_end) if clause else range(0)

    def quote(span: range) -> str:
        return sentence[tokens[span.start].start : tokens[span[-1]].end]

    def without(span: range) -> str:
        cut = f"{sentence[: tokens[span.start].start]} {sentence[tokens[span[-1]].end :]}"
        return capitalised(" ".join(cut.split()))

    for span in name_spans(tokens):
        if not (name <= (found := terms_of(quote(span))) or found < name):
            continue
        label = _label(tokens, span)
        called = quote(range(label.stop, span.stop))
        if label:
            yield Introduction(f"{called} is {_one(quote(label))}.", without(label))
        if span.start not in subject:
            continue
        link, opening = at(tokens, span.stop).word, at(tokens, span.stop + 1).word
        phrase = _phrase(tokens, span.stop + 1 + (opening in ("who", "which")))
        if not phrase:
            continue
        aside = range(span.stop, phrase.stop + (at(tokens, phrase.stop).word == ","))
        is_a_place = all(tokens[index].is_name or tokens[index].word == "the" for index in phrase)
        if link in ("is", "was") and opening in ("a", "an"):
            yield Introduction(f"{called} {link} {quote(phrase)}.")
        elif link == "," and opening in ("a", "an", "the"):
            yield Introduction(f"{called} is {quote(phrase)}.", without(aside))
        elif link == "," and opening in ("who", "which"):
            yield Introduction(f"{called} {quote(phrase)}.", without(aside))
        elif link in (",", "in") and is_a_place and at(tokens, span.start - 1).tag != "IN":
            yield Introduction(f"{called} is in {quote(phrase)}.", without(aside))


def introductions_in_title(name: Terms, title: str) -> Iterator[Introduction]:
    """As in "Anna Berg (chemist)"."""
    if (found := _QUALIFIED_TITLE.fullmatch(title)) and name <= terms_of(found["name"]):
        yield Introduction(f"{found['name']} is {_one(found['kind'])}.")


def _label(tokens: Tokens, name: range) -> range:
    """As in "the Norwegian chemist Anna Berg"."""
    start, stop = name.start, name.start + _opens_with_a_role(tokens[name.start : name.stop])
    if stop > start or at(tokens, start - 1).tag == "NN":
        while at(tokens, start - 1).tag in ("NN", "NNP", "JJ", "CD", "POS"):
            start -= 1
        start -= at(tokens, start - 1).word == "the"
    return range(start, stop)


def _opens_with_a_role(name: Tokens) -> bool:
    """A capital makes "Governor" or "Architect" look like a part of the name."""
    first = name[0]
    if len(name) < _FULL_NAME or "NOUN" not in lemmas(first.word):
        return False
    is_rare_as_a_name = usual_tags().get(first.text) != "NNP" and not is_common_word(name[1].word)
    return first.word in TITLES - _FORMS_OF_ADDRESS or (len(name) > _FULL_NAME and is_rare_as_a_name)


def _phrase(tokens: Tokens, start: int) -> range:
    def ends(index: int) -> bool:
        token = tokens[index]
        return is_break(tokens, index) or token.word in _PHRASE_ENDS or (token.is_finite and index > start)

    return range(start, next(filter(ends, range(start, len(tokens))), len(tokens)))


def _one(kind: str) -> str:
    kind = mid_sentence(kind).removeprefix("the ")
    if any(token.tag == "POS" for token in tag(kind)):
        return kind
    return f"{'an' if kind[0].lower() in 'aeio' else 'a'} {kind}"
