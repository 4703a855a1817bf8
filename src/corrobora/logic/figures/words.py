"""The few facts of English that reading figures needs."""

import re
from collections.abc import Iterable


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def any_of(phrases: Iterable[str]) -> str:
    """A pattern that prefers the longest phrase."""
    return "(?:" + "|".join(map(re.escape, sorted(phrases, key=lambda p: (-len(p), p)))) + ")"


FUNCTION_WORDS = word_set(
    """a an the this that these those some any all each every both another other such no not only just
    i we you he she it they me us him her them my our your his its their who whom whose which what
    there here when where while whereas why how then than also still now so too very as if because
    and or but nor of in on at to from by for with without into onto per via about around over under
    between among during since until till before after through across against within up down out off
    nearly almost roughly approximately more less fewer least most plus versus thus perhaps
    is are was were be been being am has have had having do does did will would can could may might
    shall should must s"""
)
_IRREGULAR_PLURALS = word_set("people men women children staff police personnel feet mice cattle aircraft")
_WORD = re.compile(r"[^\W\d_]+")
_ENDING = re.compile(r"(?<=...)(?:ies|ied|ing|ed|es|(?<!s)s|e|y)$")


def stem(word: str) -> str:
    return _ENDING.sub("", word.lower())[:7]


def content_words(text: str) -> list[str]:
    return [word for word in _WORD.findall(text) if word.lower() not in FUNCTION_WORDS]


def stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, content_words(text)))


def is_plural(word: str) -> bool:
    if not word.islower() or word in FUNCTION_WORDS:
        return False
    return word in _IRREGULAR_PLURALS or (word.endswith("s") and not word.endswith(("ss", "us", "is")))


def before(text: str, position: int) -> str:
    """A short window, so that a pattern anchored at its end costs the same in any text."""
    return text[max(0, position - 40) : position]


def word_before(text: str, position: int) -> str:
    """The token that ends one space before `position`, with any punctuation that clings to it."""
    window = before(text, position)
    return window[:-1].rpartition(" ")[2] if window.endswith(" ") else ""


_NEXT_WORD = re.compile(r"[ -]([^\W\d_]+)")


def word_after(text: str, position: int) -> str:
    match = _NEXT_WORD.match(text, position)
    return match[1] if match else ""
