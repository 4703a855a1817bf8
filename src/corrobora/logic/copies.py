"""Tell copies from independent texts, by the runs of words that they share."""

import re
from collections.abc import Collection, Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import compress, product

from corrobora.logic.segments import segment
from corrobora.logic.words import normalise

_Words = tuple[str, ...]

_SHINGLE = 4
"""This many words in a row count as shared wording."""
_EDIT = 6
"""A run of shared wording goes on across this many changed words."""
_SENTENCE = 25
"""In a text of fewer words, one changed word makes another statement."""
_PARAGRAPH = 50
"""Fewer shared words than this may be a few plain facts, put the same way."""
_PASSAGE = 100
"""A run this long was copied, whatever surrounds it."""
_FEW_SENTENCES = 3
_MOST = 0.6
_NEARLY_ALL = 0.8

_NOT_PROSE = re.compile(r"^#{1,6} .*|https?://[^\s)]+", re.MULTILINE)
_QUOTATION = re.compile(r'(“[^“”]{1,1500}”|"[^\s"][^"]{0,1500}(?<!\s)")')
_BREAK = re.compile(r"[.!?][\"”’]?\s|\s[-–—|]+\s|\n\s*\n")
_FIGURE_OR_NEGATION = re.compile(
    r"\d.*|no|not|t|never|none|nor|neither|nobody|nothing|cannot|without|half|one|two|three|four|five|six"
    r"|seven|eight|nine|ten|eleven|twelve|.+teen|(twen|thir|for|fif|six|seven|eigh|nine)ty"
    r"|(dozen|hundred|thousand|.+illion)s?"
)


class CopyDetector:
    """Recognises an article among the sources, where it must not vouch for itself."""

    def __init__(self, article_text: str) -> None:
        words: list[str] = []
        # Quoted words are the speaker's: a transcript that has them is evidence, not a copy.
        self._own_shingles: set[_Words] = set()
        self._own_length = 0
        for number, part in enumerate(_QUOTATION.split(_prose(article_text))):
            found = _words(part)
            words += found
            if number % 2 == 0:
                self._own_shingles.update(_shingles(found))
                self._own_length += len(found)
        self._words = tuple(words)
        self._shingles = set(_shingles(self._words))
        self._is_brief = len(words) < _PARAGRAPH or (
            len(words) < _PASSAGE + _SENTENCE
            and sum(part.kind != "heading" for part in segment(article_text)) <= _FEW_SENTENCES
        )

    def is_copy(self, text: str) -> bool:
        """Whether `text` is the article: as it is, lightly edited, shortened or inside a longer file."""
        words = _words(_prose(text))
        return self._is_whole(words) or (not self._is_brief and self._is_passage(words))

    def _is_whole(self, words: _Words) -> bool:
        shorter, longer = sorted((self._words, words), key=len)
        if not shorter or len(shorter) < _NEARLY_ALL * len(longer):
            return False
        if len(shorter) < _SENTENCE:
            return f" {' '.join(shorter)} " in f" {' '.join(longer)} "
        return len(_shared(words, self._shingles)) >= _NEARLY_ALL * len(longer)

    def _is_passage(self, words: _Words) -> bool:
        shared = _shared(words, self._own_shingles)
        if len(shared) < _PARAGRAPH:
            return False
        # Counted in the article, since a long source repeats the same few phrases many times.
        reused = len(_shared(self._words, self._own_shingles.intersection(_shingles(words))))
        if reused >= max(_MOST * len(words), _PARAGRAPH):
            return True
        is_most = reused >= max(_MOST * self._own_length, _PARAGRAPH)
        run = min(_longest_run(shared), reused)
        return run >= _PASSAGE or (is_most and (run >= _PARAGRAPH or reused >= _PASSAGE))


def same_origin(a: str, b: str) -> bool:
    """Whether two sources are reprints of one text, and so count as one voice."""
    first, second = sorted((a, b), key=lambda text: (len(text), text))
    words, others = _prose_words(first), _prose_words(second)
    if words == others:
        return bool(words)
    shared = _shared(words, set(_shingles(words)).intersection(_shingles(others)))
    if len(shared) >= _PASSAGE:
        return len(shared) >= len(words) / 2 or _longest_run(shared) >= 2 * _PASSAGE
    return len(shared) >= len(words) / 3 and _same_brief(first, second)


def _same_brief(a: str, b: str) -> bool:
    """Short texts must share whole sentences, and none that differs in a figure or a negation."""
    ours, theirs = ({_words(part) for part in _BREAK.split(_prose(text))} for text in (a, b))
    shared = sum(map(len, ours & theirs))
    shorter, longer = sorted(sum(map(len, sentences)) for sentences in (ours, theirs))
    if not shared or shared < (shorter / 2 if shared >= _SENTENCE else _MOST * longer):
        return False
    return not any(_disagree(one, other) for one, other in product(ours - theirs, theirs - ours))


def _disagree(a: _Words, b: _Words) -> bool:
    return (
        any(map(_FIGURE_OR_NEGATION.fullmatch, set(a) ^ set(b)))
        and SequenceMatcher(None, a, b).ratio() >= _MOST
    )


def _prose(text: str) -> str:
    """Headlines and link targets are the first things that a reprint changes."""
    return _NOT_PROSE.sub("", text).strip() or text


def _words(text: str) -> _Words:
    return tuple(normalise(text).casefold().split())


@lru_cache(maxsize=32)
def _prose_words(text: str) -> _Words:
    """Cached, because a claim's sources are compared in pairs."""
    return _words(_prose(text))


def _shingles(words: _Words) -> Iterator[_Words]:
    return zip(*(words[offset:] for offset in range(_SHINGLE)), strict=False)


def _shared(words: _Words, shingles: Collection[_Words]) -> list[int]:
    """The positions, in order, of the words that lie in one of `shingles`."""
    starts = compress(range(len(words)), map(shingles.__contains__, _shingles(words)))
    return sorted({start + offset for start in starts for offset in range(_SHINGLE)})


def _longest_run(positions: Sequence[int]) -> int:
    longest = run = previous = 0
    for position in positions:
        run = run + 1 if position - previous <= _EDIT + 1 else 1
        longest, previous = max(longest, run), position
    return longest
