"""Who speaks in a transcript, and what "I" then means."""

import re
from collections import Counter
from collections.abc import Sequence

from corrobora.logic.grammar.antecedents import possessive
from corrobora.logic.grammar.clauses import skip_adverbs
from corrobora.logic.grammar.lexicon import is_common_word, third_person, usual_tags
from corrobora.logic.grammar.tagging import at, tag

_LABEL = re.compile(r"((?:[^\W\da-z][\w.'’-]*\s){0,3}[^\W\d_a-z][\w.'’-]*)(?:\s?\([^()]{1,40}\))?:\s+(?=\S)")
_CONVERSATION = re.compile(r"\b(I|[Mm]y|[Ww]e|[Oo]ur|[Yy]ou)\b|\?$")
_MIN_SHARE_OF_TURNS = 0.25
_VERBS = {"am": "is", "'m": "is", "have": "has", "'ve": "has", "'ll": "will", "'d": None}


def split_label(sentence: str) -> tuple[str | None, str]:
    found = _LABEL.match(sentence)
    return (found[1], sentence[found.end() :]) if found else (None, sentence)


def find_speakers(paragraphs: Sequence[str]) -> frozenset[str]:
    """The labels that name speakers. "Skarn: turnout was 54%" is no transcript: nobody says "I" or asks."""
    turns = Counter(label for label, _ in map(split_label, paragraphs) if label)
    converses = any(_CONVERSATION.search(paragraph) for paragraph in paragraphs)
    if not converses or turns.total() < _MIN_SHARE_OF_TURNS * len(paragraphs):
        return frozenset()
    return frozenset(
        label for label, count in turns.items() if label.isupper() or count > 1 or _is_name(label)
    )


def speaker_name(label: str) -> str | None:
    """None for a role, such as "HOST" or "Q"."""
    return (label.title() if label.isupper() else label) if _is_name(label) else None


def _is_name(label: str) -> bool:
    parts = label.split()
    is_unusual = not all(map(is_common_word, parts))
    is_listed = len(parts) == 2 and all(usual_tags().get(part.title()) == "NNP" for part in parts)
    return len(label) > 1 and (is_unusual or is_listed)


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
