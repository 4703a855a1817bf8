"""What a text says of who or where a name's bearer is, as statements that can be put to another text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from corrobora.logic.grammar.antecedents import COMPANY_FORMS, is_title
from corrobora.logic.grammar.clauses import capitalised, is_break, is_saying, is_time, mid_sentence, parse
from corrobora.logic.grammar.lexicon import is_common_word, lemmas, usual_tags
from corrobora.logic.grammar.tagging import Tokens, at, in_title_case, tag
from corrobora.logic.grammar.words import NAME_PARTICLES, SUBORDINATORS, words
from corrobora.logic.mentions import Terms, name_spans, terms_of

_QUALIFIED_TITLE = re.compile(r"(?P<name>[^(]+) \((?!disambiguation)(?P<kind>[^()]*\b[a-z]+)\)")
_PHRASE_ENDS = SUBORDINATORS | {".", ";", "("}
_FULL_NAME = 2
_LONGEST_LABEL = 5
_FORMS_OF_ADDRESS = words("mr mrs ms miss dr sir dame lord lady")


@dataclass(frozen=True)
class Introduction:
    statement: str
    """As in "Anna Berg is a chemist." """
    rest: str | None = None
    """The sentence without it. None when the sentence says nothing else."""


def introductions(name: Terms, sentence: str) -> Iterator[Introduction]:
    tokens, clause = tag(sentence), parse(sentence)
    if clause is None or in_title_case(tokens):
        return
    subject = range(clause.subject_start, clause.subject_end)

    def quote(span: range) -> str:
        return clause.quote(tokens[span.start : span.stop])

    def without(span: range) -> str:
        cut = f"{sentence[: tokens[span.start].start]} {sentence[tokens[span[-1]].end :]}"
        return capitalised(" ".join(cut.split()))

    for span in name_spans(tokens):
        has_role = _opens_with_a_role(tokens[span.start : span.stop])
        called = quote(span[has_role:])
        if name not in map(terms_of, (quote(span), called, tokens[span[-1]].text)):
            continue
        if label := _label(tokens, span.start + has_role, subject, has_role):
            # An office ends, and the source may be of another time.
            verb = "has been" if is_title(tokens[label[-1]].word) else "is"
            yield Introduction(f"{called} {verb} {_one(quote(label))}.", without(label))
        before = tokens[subject.start : span.start]
        is_its_head = span.start in subject and not any(one.tag in ("IN", "TO", "CC", ",") for one in before)
        link, opening = at(tokens, span.stop).word, at(tokens, span.stop + 1).word
        phrase = _phrase(tokens, span.stop + 1 + (opening in ("who", "which")))
        if not is_its_head or not phrase:
            continue
        aside = range(span.stop, phrase.stop + (at(tokens, phrase.stop).word == ","))
        if link in ("is", "was") and opening in ("a", "an"):
            yield Introduction(f"{called} {link} {quote(phrase)}.")
        elif link == "," and opening in ("a", "an", "the"):
            yield Introduction(f"{called} is {quote(phrase)}.", without(aside))
        elif link == "," and opening in ("who", "which"):
            yield Introduction(f"{called} {quote(phrase)}.", without(aside))
        elif aside.stop == subject.stop and _places(tokens[span[-1] : phrase.stop]):
            yield Introduction(f"{called} is in {quote(phrase)}.", without(aside))


def introductions_in_title(name: Terms, title: str) -> Iterator[Introduction]:
    """As in "Anna Berg (chemist)"."""
    if (found := _QUALIFIED_TITLE.fullmatch(title)) and name == terms_of(found["name"]):
        yield Introduction(f"{found['name']} is {_one(found['kind'])}.")


def _label(tokens: Tokens, name: int, subject: range, has_role: bool) -> range:
    """As in "the Norwegian chemist Anna Berg", and not "last year Apple" or "Vincent van Gogh"."""
    noun, start = at(tokens, name - 1), name - 1
    is_a_kind = noun.tag == "NN" and "NOUN" in lemmas(noun.word) and noun.word not in NAME_PARTICLES
    if not (has_role or is_a_kind) or is_time(tokens, start):
        return range(0)
    while name - start < _LONGEST_LABEL and at(tokens, start - 1).tag in ("NN", "NNP", "JJ", "CD"):
        start -= 1
    before = at(tokens, start - 1)
    if before.word == "the":
        return range(start - 1, name)
    opens_a_phrase = start == subject.start or is_saying(before)
    return range(start, name) if opens_a_phrase and tokens[start].tag != "CD" else range(0)


def _opens_with_a_role(name: Tokens) -> bool:
    """A capital makes "Governor" or "Architect" look like a part of the name."""
    first = name[0]
    if len(name) <= _FULL_NAME or "NOUN" not in lemmas(first.word) or is_common_word(name[1].word):
        return False
    if is_title(first.word):
        return first.word not in _FORMS_OF_ADDRESS
    return usual_tags().get(first.text) != "NNP"


def _places(tokens: Tokens) -> bool:
    """Of "Ashby, Ohio" and "Hotel in Selm", and not of "Tesla, Inc." or "the Editor, Anna Berg"."""
    last, link, *place = tokens
    is_a_name = all((one.is_name or one.word == "the") and one.text.isalpha() for one in place)
    if link.word == ",":
        return (
            is_a_name and not is_common_word(last.word) and place[0].word not in COMPANY_FORMS | {"jr", "sr"}
        )
    return is_a_name and link.word == "in"


def _phrase(tokens: Tokens, start: int) -> range:
    def ends(index: int) -> bool:
        token = tokens[index]
        return is_break(tokens, index) or token.word in _PHRASE_ENDS or (token.is_finite and index > start)

    return range(start, next(filter(ends, range(start, len(tokens))), len(tokens)))


def _one(kind: str) -> str:
    kind = mid_sentence(kind).removeprefix("the ")
    return f"{'an' if kind[0].lower() in 'aeio' else 'a'} {kind}"
