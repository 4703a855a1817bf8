"""Tell English from other languages, giving English the benefit of the doubt."""

import re
import unicodedata
from functools import cache
from typing import Any

from corrobora.logic.grammar.lexicon import usual_tags
from corrobora.logic.grammar.words import words

_WORD = re.compile(r"[^\W\d_]+")
_SAMPLE_CHARACTERS = 2000
# Function words that no other large language spells the same way.
_ONLY_ENGLISH = words("the and with from that this were which been have their are not than its by")
_MIN_ODDS = 8
"""How much likelier than English another language must be."""


def is_english(text: str) -> bool:
    sample = text[:_SAMPLE_CHARACTERS]
    found = _WORD.findall(sample)
    # Names and symbols say nothing of the language around them.
    ordinary = [word for word in found if word.islower() and len(word) > 1]
    if 10 * sum(map(_is_plainly_english, ordinary)) > len(ordinary):
        return True
    foreign_letters = sum(not unicodedata.name(letter, "").startswith("LATIN") for letter in "".join(found))
    if foreign_letters > 2 and 5 * foreign_letters > sum(map(len, found)):
        return sum(map(_is_known, ordinary)) > 1
    if sample.isupper() and len(found) > 4:
        return is_english(sample.lower())
    if 4 * sum(map(_is_known, ordinary)) > 3 * len(ordinary) or not ordinary:
        return True
    odds = dict(_identifier().rank(" ".join(found)))
    return bool(max(odds.values()) < _MIN_ODDS * odds["en"])


def _is_known(word: str) -> bool:
    return usual_tags().get(word, "FW") not in ("FW", "NNP")


def _is_plainly_english(word: str) -> bool:
    """Many short words, and nouns such as "restaurant", are shared; longer inflected verbs hardly ever."""
    return word in _ONLY_ENGLISH or (len(word) > 5 and usual_tags().get(word) in ("VBZ", "VBD", "VBN", "VBG"))


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
