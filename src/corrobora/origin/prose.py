"""The running prose of a text, without what says more of its file than of its author."""

import re
from dataclasses import dataclass

from corrobora.documents import Span
from corrobora.logic.segments import segment

# A word processor changes these as one types, and a language model is surprised by each of them.
_TYPOGRAPHY = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": " - ", "…": "..."})
_CONTROLS = dict.fromkeys(range(32), " ")
# Greek that looks Latin, Cyrillic, Armenian, joiners, and wide or mathematical letters.
_GREEK = "\u03bf\u03bd\u0391\u0392\u0395-\u0397\u0399\u039a\u039c\u039d\u039f\u03a1\u03a4\u03a5\u03a7"
_NOT_LATIN = f"[{_GREEK}\u0400-\u058f\u200c\u200d\uff21-\uff5a\U0001d400-\U0001d6a3]"
_MIXED = re.compile(f"[A-Za-z]{_NOT_LATIN}|{_NOT_LATIN}[A-Za-z]")
_MOST_MIXED = 0.01


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    span: Span


def sentences_of(text: str) -> list[Sentence]:
    """Headings, tables, code and markup are left out, and line breaks count as spaces."""
    return [
        Sentence(" ".join(words), (piece.start, piece.end))
        for piece in segment(text)
        if piece.kind == "sentence"
        and (words := piece.plain.translate(_TYPOGRAPHY).translate(_CONTROLS).split())
    ]


def is_disguised(text: str) -> bool:
    """Look-alike letters and hidden joiners surprise a model, which makes any text score as human."""
    words = text.split()
    return sum(bool(_MIXED.search(word)) for word in words) > _MOST_MIXED * len(words)


def prose_of(text: str) -> str:
    return " ".join(sentence.text for sentence in sentences_of(text))
