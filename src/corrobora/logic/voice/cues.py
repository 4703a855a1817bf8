"""One reading of a word that opens a frame around a statement."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from corrobora.logic.voice.voices import Voice


class Reach(Enum):
    SPEECH = auto()
    """The clause that follows or, from a tag such as ", he said", the rest of the sentence."""
    CLAUSE = auto()
    """The clause that follows."""
    PREDICATE = auto()
    """What follows, up to the next clause."""
    SENTENCE = auto()
    """Both sides: a condition suspends its consequence too."""


class Kind(Enum):
    """What a frame does. A claim with a frame of the same kind is about the frame itself."""

    SAYING = auto()
    DOUBT = auto()
    POSSIBILITY = auto()
    PLAN = auto()
    FUTURE = auto()
    QUESTION = auto()
    FALSITY = auto()


@dataclass(frozen=True, slots=True)
class Cue:
    voice: Voice
    kind: Kind
    reach: Reach
    before: str
    after: str
    unless: str

    def fits(self, text: str, start: int, end: int) -> bool:
        """Whether the word at this place in a folded sentence has this reading."""
        left = max(0, start - _LEFT_CONTEXT)
        return bool(
            _compiled(self.after).match(text, end)
            and (not self.before or _ending(self.before).search(text, left, start))
            and not (self.unless and _ending(self.unless).search(text, left, start))
        )


_LEFT_CONTEXT = 48
# Most readings are never tried, and compiling them all would slow every start.
_compiled = cache(re.compile)


@cache
def _ending(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:\b|(?=\W)|^)(?:{pattern}) ?$")
