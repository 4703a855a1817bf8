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
_MIN_CONFIDENCE = 0.5


def is_english(text: str) -> bool:
    sample = text[:_SAMPLE_CHARACTERS]
    found = _WORD.findall(sample)
    latin = [word for word in found if unicodedata.name(word[0], "").startswith("LATIN")]
    # Names and symbols say nothing of the language around them.
    ordinary = [word for word in latin if word.islower() and len(word) > 1]
    if 2 * sum(map(len, latin)) < sum(map(len, found)) and len(ordinary) < 2:
        return False
    if 10 * sum(word in _ONLY_ENGLISH for word in ordinary) >= len(ordinary):
        return True
    known = sum(usual_tags().get(word, "FW") not in ("FW", "NNP") for word in ordinary)
    if 4 * known > 3 * len(ordinary):
        return True
    language, confidence = _identifier().classify(sample)
    return bool(language == "en" or confidence < _MIN_CONFIDENCE)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
