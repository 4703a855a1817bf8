"""Tell English from other languages, giving English the benefit of the doubt."""

import re
import unicodedata
from functools import cache
from typing import Any

from corrobora.logic.grammar.lexicon import usual_tags
from corrobora.logic.grammar.words import NAME_PARTICLES, words

_WORD = re.compile(r"[^\W\d_]+")
_SAMPLE_CHARACTERS = 2000
# Function words that no other large language spells the same way.
_ONLY_ENGLISH = words("the and with from that this were which been have their are not than its by")
_OFTEN_ENGLISH = words("is has was had of")
_FOREIGN_FUNCTION_WORDS = words(
    "el la los las un una es en de del que y se por le les une est et du des il di è e o os um uma não "
    "der die das ist und ein eine hat im nicht het een van"
)
# "Charles de Gaulle" and "Ursula von der Leyen" are at home in any language.
_NAME_PARTICLES = re.compile(rf"(?<=\w) (?:(?:{'|'.join(sorted(NAME_PARTICLES))}) ){{1,2}}(?=[A-ZÀ-Þ])")
_MIN_ODDS = 3
"""How much likelier than English another language must be."""


def is_english(text: str) -> bool:
    sample = text[:_SAMPLE_CHARACTERS]
    found = _WORD.findall(_NAME_PARTICLES.sub(" ", sample))
    # Names and symbols say nothing of the language around them.
    ordinary = [word for word in found if word.islower()]
    if 10 * sum(map(_is_plainly_english, ordinary)) > len(ordinary):
        return True
    other_letters = sum(not unicodedata.name(letter, "").startswith("LATIN") for letter in "".join(found))
    if other_letters > 2 and 5 * other_letters > sum(map(len, found)):
        return sum(map(_is_known, ordinary)) > 1 or not _OFTEN_ENGLISH.isdisjoint(ordinary)
    if sample.isupper() and len(found) > 4:
        return is_english(sample.lower())
    if not _looks_foreign(found, ordinary):
        return True
    odds = dict(_identifier().rank(sample))
    return bool(max(odds.values()) < _MIN_ODDS * odds["en"])


def _looks_foreign(found: list[str], ordinary: list[str]) -> bool:
    """Unknown words alone are as likely to be jargon, unless there are many."""
    unknown = [word for word in ordinary if not _is_known(word)]
    if not ordinary or (len(unknown) < 3 and not _OFTEN_ENGLISH.isdisjoint(ordinary)):
        return False
    # "Los Angeles" opens English sentences too, but German puts a capital on every noun.
    opens_with_article = found[0] in ("Der", "Die", "Das") or found[1:2] == ordinary[:1]
    grammatical = [*ordinary, found[0].lower()] if opens_with_article else ordinary
    if not _FOREIGN_FUNCTION_WORDS.isdisjoint(grammatical):
        return True
    is_accented = not "".join(unknown).isascii()
    return 2 * len(unknown) >= len(ordinary) and (is_accented or len(unknown) > 3)


def _is_known(word: str) -> bool:
    return usual_tags().get(word, "FW") not in ("FW", "NNP")


def _is_plainly_english(word: str) -> bool:
    """Many short words, and nouns such as "restaurant", are shared; longer inflected verbs hardly ever."""
    return word in _ONLY_ENGLISH or (len(word) > 5 and usual_tags().get(word) in ("VBZ", "VBD", "VBN", "VBG"))


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
