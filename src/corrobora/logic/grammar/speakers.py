"""Who speaks in a transcript, and what "I" then means."""

import re
from collections import Counter
from collections.abc import Iterable

from corrobora.logic.grammar.antecedents import is_title, possessive
from corrobora.logic.grammar.clauses import skip_adverbs
from corrobora.logic.grammar.lexicon import is_common_word, third_person
from corrobora.logic.grammar.tagging import at, tag

_LABEL = re.compile(r"((?:[^\W\da-z][\w.'’-]*\s){0,3}[^\W\d_a-z][\w.'’-]*)(?:\s?\([^()]{1,40}\))?:\s+(?=\S)")
_FIRST_PERSON = re.compile(r"\b(I|[Mm]y|[Ww]e|[Oo]ur|[Yy]ou)\b")
_VERBS = {"am": "is", "'m": "is", "have": "has", "'ve": "has", "'ll": "will", "'d": None}


def split_label(sentence: str) -> tuple[str | None, str]:
    found = _LABEL.match(sentence)
    return (found[1], sentence[found.end() :]) if found else (None, sentence)


def find_speakers(sentences: Iterable[str]) -> frozenset[str]:
    """The labels that name speakers. "Skarn: turnout was 54%" is no transcript: nobody says "I" or asks."""
    labels: Counter[str] = Counter()
    converses = False
    for sentence in sentences:
        label, rest = split_label(sentence)
        if label:
            labels[label] += 1
        converses = converses or (bool(labels) and (bool(_FIRST_PERSON.search(rest)) or rest.endswith("?")))
    is_dialogue = labels.total() > 1 and converses
    return frozenset(
        label
        for label, turns in labels.items()
        if converses
        and (
            label.isupper()
            or (is_dialogue and turns > 1)
            or (_is_name(label) and (is_dialogue or " " in label))
        )
    )


def speaker_name(label: str) -> str | None:
    """None for a role, such as "HOST" or "Q"."""
    return (label.title() if label.isupper() else label) if _is_name(label) else None


def _is_name(label: str) -> bool:
    parts = label.split()
    return (
        len(label) > 1
        and (len(parts) > 1 or not is_common_word(label))
        and (is_title(parts[0].lower()) or len(parts) < 4)
    )


def in_third_person(sentence: str, speaker: str) -> str:
    """ "I chair the board" as "Ann Lee chairs the board"; unchanged if a verb cannot follow suit."""
    tokens = tag(sentence)
    edits: dict[int, str] = {}
    for index, token in enumerate(tokens):
        if (
            token.enclosed
            or token.word not in ("i", "my", "me")
            or (token.word == "i" and at(tokens, index - 1).is_name)
        ):
            continue
        edits[index] = possessive(speaker) if token.word == "my" else speaker
        position = skip_adverbs(tokens, index + 1)
        verb = at(tokens, position)
        if token.word != "i" or at(tokens, index - 1).word == "and":
            continue
        if verb.word in _VERBS or verb.tag == "VBP":
            form = _VERBS[verb.word] if verb.word in _VERBS else third_person(verb.word)
            if form is None:
                return sentence
            edits[position] = f" {form}" if verb.start == token.end else form
    for index in sorted(edits, reverse=True):
        sentence = sentence[: tokens[index].start] + edits[index] + sentence[tokens[index].end :]
    return sentence
