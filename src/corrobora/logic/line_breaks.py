"""Tell a line that was wrapped from one that its writer ended."""

import re
from collections.abc import Sequence
from itertools import pairwise

from corrobora.logic.sentences import OPENERS

WIDEST_WRAP = 160
_FINISHED = re.compile(r"[.!?…。][\"'”’)*_]*(?:\[[^\[\]]*\])*$")
_HANGING = re.compile(
    r"(?:[,;&(/\u00ad–—-]|\b(?:an?|the|of|in|on|at|to|by|for|from|with|and|or|but|than|that|as|is|are|was|were"
    r"|has|have|had|not|its|his|her|their|about|between))$"
)
_FIRST_WORD = re.compile(r"[\"'“‘(\[*_$£€]*(\w*)")
_LABEL = re.compile(r"[*_]*[A-Z][\w ]{0,24}[*_]*:[*_]* ")


def is_finished(line: str) -> bool:
    return bool(_FINISHED.search(line[-40:]))


def is_hanging(line: str) -> bool:
    """Say whether the line ends as no statement does."""
    return bool(_HANGING.search(line[-10:]))


def runs_on(lines: Sequence[str]) -> list[bool]:
    """Say, for each line but the last, whether its sentence may go on in the next line."""
    width = max(map(len, lines))
    punctuated = any(map(is_finished, lines))
    return [_runs_on(line, following, width, punctuated) for line, following in pairwise(lines)]


def _runs_on(line: str, following: str, width: int, punctuated: bool) -> bool:
    word = _FIRST_WORD.findall(following[:40])[0]
    if is_finished(line):
        return len(line) <= WIDEST_WRAP
    if word[:1].islower() or is_hanging(line):
        return True
    if word in OPENERS or not punctuated or _LABEL.match(following):
        return False
    # A wrapped line is full: the next word would not have fitted on it.
    full = len(line) + 1 + len(word) >= 0.8 * width and width <= WIDEST_WRAP
    if width < 40:
        # In text this narrow, a line's length says little.
        return not word[:1].isupper() or (full and len(line) >= 28)
    return full
