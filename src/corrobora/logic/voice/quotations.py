"""Find direct speech by its quotation marks."""

import re
from collections.abc import Iterator

from corrobora.documents import Span

# A single mark is also an apostrophe, so it opens only before a capital and closes only after punctuation.
_MARK = re.compile(
    r"""(?P<opens>[“«„]|(?<![^\s(\[:—])(?:"(?=\S)|['‘](?=[A-Z]\w*[ '’])))"""
    r"""|[”»]|(?<=[^\s\d])"|(?<=\d)"(?!\s*\w)|(?<=[,.?!])['’]"""
)
_SHORTEST_SPEECH = 4


def _marks(sentence: str) -> Iterator[re.Match[str]]:
    if any(mark in sentence for mark in "\"'“”‘’«»"):
        yield from _MARK.finditer(sentence)


def quotations(sentence: str) -> list[Span]:
    """Quoted passages that can hold a statement, which a title or a term in quotation marks does not."""
    spans: list[Span] = []
    opened: int | None = 0
    for mark in _marks(sentence):
        if mark["opens"]:
            opened = mark.end()
        elif opened is not None:
            spans.append((opened, mark.start()))
            opened = None
    if opened and sentence[opened - 1] not in "'‘":
        spans.append((opened, len(sentence)))
    return [span for span in spans if _is_speech(sentence[slice(*span)])]


def _is_speech(quoted: str) -> bool:
    words = quoted.split()
    lower = [word for word in words if word.islower()]
    return len(words) >= _SHORTEST_SPEECH and (
        2 * len(lower) > len(words) or any(len(word) > 4 for word in lower)
    )


def leaves_open(sentence: str) -> bool | None:
    """Whether a quotation runs on after this sentence; None if it has no quotation marks."""
    marks = list(_marks(sentence))
    return bool(marks[-1]["opens"]) if marks else None
