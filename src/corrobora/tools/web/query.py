"""What to search for, as words that no service can take for operators."""

import re
import unicodedata
from dataclasses import dataclass

# The strictest limits among the providers: Wikipedia's and Brave's.
_MAX_CHARACTERS = 300
_MAX_WORDS = 50
_OPERATOR_SIGNS = re.compile(r"""["“”„«»*?~:|\\()\[\]{}<>!^\x00-\x1f\ud800-\udfff]|\.\.+|&&|--+""")
_FROM_FIRST_LETTER = re.compile(r"[^\W_].*")
_BOOLEAN_WORDS = {"AND", "OR", "NOT"}


@dataclass(frozen=True)
class Query:
    text: str
    """The natural wording."""
    keywords: tuple[str, ...]
    """Names first, then other keywords, for services where every word must match."""


def plain_words(text: str) -> str:
    tokens = _OPERATOR_SIGNS.sub(" ", unicodedata.normalize("NFKC", text)).split()
    words = [found[0] for token in tokens if (found := _FROM_FIRST_LETTER.search(token))]
    line = " ".join(words[:_MAX_WORDS])
    if len(line) > _MAX_CHARACTERS:
        line = line[: _MAX_CHARACTERS + 1].rpartition(" ")[0] or line[:_MAX_CHARACTERS]
    return " ".join(word.lower() if word in _BOOLEAN_WORDS else word for word in line.split())


def wording(query: Query) -> str:
    """For a service that ranks by meaning. Empty when the query has no words."""
    return plain_words(query.text) or plain_words(" ".join(query.keywords))


def keyword_tries(query: Query) -> list[str]:
    """For a service where every word must match: a narrow query, then a wide one.

    The wide one matters most for a false claim, whose wrong word is in no source.
    """
    keywords = [word for word in map(plain_words, query.keywords) if word] or wording(query).split()
    return list(dict.fromkeys(plain_words(" ".join(keywords[:count])) for count in (4, 2)))
