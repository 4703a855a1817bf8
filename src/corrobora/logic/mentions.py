"""Who and what a claim is about, and whether a passage speaks of the same."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, takewhile

from corrobora.logic.grammar.clauses import Clause, has_time, is_time, parse
from corrobora.logic.grammar.tagging import Tokens, at, tag
from corrobora.logic.words import terms

Terms = frozenset[str]

_LINKS = ("IN", "WDT", "WP", "VBN", "VBG")
_PRONOUNS = {"he", "she", "it", "they", "his", "her", "its", "their", "him", "them", "this", "these"}


@dataclass(frozen=True)
class Mentions:
    terms: Terms
    names: tuple[Terms, ...]
    subject: Terms
    """Empty when no subject was found."""
    subject_names: tuple[Terms, ...]
    leans_back: bool
    """Whether an earlier sentence says who is meant."""
    describes_subject: bool
    """Whether the subject is known by something else, as in "the owner of the Ferrow mill"."""
    role: Terms
    """What only one can be at a time, as in "is the mayor of Selm". Empty when the claim has none."""
    has_unnamed_subject: bool
    """Whether the subject is only "he", "they" or "her husband"."""


@lru_cache(maxsize=4096)
def mentions(sentence: str) -> Mentions:
    tokens = tag(sentence)
    clause = parse(sentence)
    subject = clause.subject if clause else ()
    subject_names = tuple(map(terms_of, names_in(subject)))
    opening = tokens[: clause.verb_index] if clause else tokens[:3]
    bare_noun = len(subject) == 2 and subject[0].word == "the" and not subject_names
    return Mentions(
        terms=terms_of(sentence),
        names=tuple(dict.fromkeys(map(terms_of, names_in(tokens)))),
        subject=terms_of(" ".join(token.text for token in subject)),
        subject_names=subject_names,
        leans_back=not subject_names and (bare_noun or any(token.word in _PRONOUNS for token in opening)),
        describes_subject=bool(subject_names)
        and not any(token.is_name for token in takewhile(lambda token: token.tag not in _LINKS, subject)),
        role=_role(clause) if clause else frozenset(),
        has_unnamed_subject=_is_unnamed(subject),
    )


def _is_unnamed(subject: Tokens) -> bool:
    is_pronoun = len(subject) == 1 and subject[0].tag in ("PRP", "DT")
    return is_pronoun or (at(subject, 0).tag == "PRP$" and not names_in(subject))


def _role(clause: Clause) -> Terms:
    rest = clause.complement
    is_tied_to_a_time = (clause.is_copular and clause.verb.word == "is") or has_time(rest)
    has_role = at(rest, 0).word == "the" and is_tied_to_a_time and names_in(rest)
    return terms_of(f"{clause.main_verb.text} {clause.quote(rest)}") if has_role else frozenset()


def terms_of(text: str) -> Terms:
    return frozenset(terms(text))


def names_in(tokens: Tokens) -> list[str]:
    return [" ".join(tokens[index].text for index in span) for span in name_spans(tokens)]


def name_spans(tokens: Tokens) -> list[range]:
    runs = groupby(range(len(tokens)), key=lambda i: tokens[i].is_name and not is_time(tokens, i))
    names = ([*run] for is_name, run in runs if is_name)
    return [range(run[0], run[-1] + 1) for run in names if terms(" ".join(tokens[i].text for i in run))]


def rival_names(claim: str, sentence: str) -> list[tuple[str, str]]:
    """The claim's one name that the sentence lacks, with each that the claim lacks."""
    asked, said = mentions(claim), mentions(sentence)
    lacking = [
        name
        for name in names_in(tag(claim))
        if (asked.role or terms_of(name) not in asked.subject_names)
        and not is_named(terms_of(name), said.terms, said.names)
    ]
    others = [name for name in names_in(tag(sentence)) if not terms_of(name) <= asked.terms]
    others.sort(key=lambda name: terms_of(name) in said.subject_names)
    return [(lacking[0], name) for name in others] if len(lacking) == 1 else []


def is_named(name: Terms, words: Terms, other_names: Iterable[Terms]) -> bool:
    """Whether a text with these words and names has the name, in full or shortened.

    "Berg" may stand for "Anna Berg", but not in a text that has only "Tomas Berg".
    """
    if name <= words:
        return True
    sharing = [other for other in other_names if other & name]
    return any(other < name for other in sharing) if sharing else bool(name & words)


def share_named(names: Sequence[Terms], words: Terms, other_names: Sequence[Terms]) -> float | None:
    """None when there is no name to look for."""
    return sum(is_named(name, words, other_names) for name in names) / len(names) if names else None
