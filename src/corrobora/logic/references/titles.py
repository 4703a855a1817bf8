"""Titles: where a sentence quotes one, and when two are the same."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.fuzz import ratio, token_sort_ratio

from corrobora.logic.plain_text import LINK_TARGET, plain_text
from corrobora.logic.references.names import folded

_START = r"(?=[^\W_]|[\[*])"
_MARKED = re.compile(
    rf"(?<![\w*])(?:[\"“]{_START}(?P<double>[^\"“”]{{4,300}})[\"”]"
    # An apostrophe after an s closes the title, unless a likelier end follows.
    rf"|['‘]{_START}(?P<single>(?:[^'‘’]|(?<=\w)['’](?=\w)"
    r"|(?<=s)['’](?= (?!by |\()(?:[^'‘’]|(?<=\w)['’](?=\w)){1,150}+['’](?: by | \(|[.,;]|$))){4,300}+)['’]"
    r"|(?P<mark>\*{1,2}|_)(?P<italic>\w[^*_]{3,300})(?P=mark)(?!\w)"
    rf"|\[(?P<linked>\w[^\[\]]{{3,300}})\]{LINK_TARGET})"
)
_SUBTITLE = re.compile(r"\s*(?::|[?.!]\s|\s[-–—]+\s|—|\()\s*")
_NOTICE = re.compile(r"^\W*(?:retracted|withdrawn)(?: article)?\W*[:\])]\s*", re.I)
_UNSAID = {"a", "an", "the", "and"}
_SAME_WORD = 80


class Marked(NamedTuple):
    start: int
    end: int
    title: str
    is_quoted: bool


def marked_titles(text: str) -> Iterator[Marked]:
    """Whatever stands in quotation marks, in italics or in a link."""
    for found in _MARKED.finditer(text):
        quoted = found["double"] or found["single"]
        title = plain_text(quoted or found["italic"] or found["linked"]).strip('"“”').rstrip(".,;")
        yield Marked(*found.span(), title, bool(quoted))


def title_words(title: str) -> list[str]:
    return [word for word in folded(_NOTICE.sub("", title)) if word not in _UNSAID]


def same_title(one: str, other: str) -> bool:
    """The same words, but for their case, punctuation and spelling."""
    first, second = title_words(one), title_words(other)
    if "".join(first) == "".join(second):
        return bool(first)
    return len(first) == len(second) and all(
        a == b or (len(a) > 4 and a.isalpha() and a[:2] == b[:2] and ratio(a, b) >= _SAME_WORD)
        for a, b in zip(first, second, strict=True)
    )


def same_main_title(one: str, other: str) -> bool:
    """Also when one of them leaves out a subtitle, or the short name in front of the title."""
    return any(same_title(a, part) for a, b in ((one, other), (other, one)) for part in _shortened(b))


def likeness(one: str, other: str) -> float:
    """From 0 to 1."""
    return token_sort_ratio(" ".join(title_words(one)), " ".join(title_words(other))) / 100


def holds(wording: str, phrase: str) -> bool:
    words = title_words(phrase)
    return bool(words) and f" {' '.join(words)} " in f" {' '.join(title_words(wording))} "


def _shortened(title: str) -> Iterator[str]:
    title = _NOTICE.sub("", title)
    yield title
    for mark in _SUBTITLE.finditer(title):
        yield title[: mark.start()]
        if len(title[: mark.start()].split()) <= 2:
            yield title[mark.end() :]
