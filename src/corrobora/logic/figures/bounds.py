"""Words that loosen a figure: "about", "more than", "up to"."""

import re
from enum import Enum, auto

from corrobora.logic.figures.words import any_of, before


class Bound(Enum):
    EXACT = auto()
    ABOUT = auto()
    NEARLY = auto()
    JUST_OVER = auto()
    OVER = auto()
    AT_LEAST = auto()
    UNDER = auto()
    AT_MOST = auto()


_LEADING = {
    phrase: bound
    for bound, phrases in {
        Bound.EXACT: "exactly,precisely",
        Bound.ABOUT: "about,around,roughly,approximately,approx.,some,circa,an estimated,close to,near,~,≈,"
        "as many as,as much as,as high as,as few as,as little as",
        Bound.NEARLY: "nearly,almost,just short of,just shy of,approaching,not quite",
        Bound.OVER: "over,more than,greater than,higher than,larger than,longer than,older than,above,"
        "in excess of,upwards of,upward of,north of,>",
        Bound.AT_LEAST: "at least,a minimum of,≥",
        Bound.UNDER: "under,less than,fewer than,lower than,smaller than,shorter than,younger than,below,<",
        Bound.AT_MOST: "at most,up to,a maximum of,within,≤",
    }.items()
    for phrase in phrases.split(",")
}
_BEFORE = re.compile(
    r"(?<![a-z])(?:(?P<negated>no|not) |(?P<just>just|slightly|a little|a bit|barely) |(?:well|far|way) )?"
    rf"(?P<phrase>{any_of(_LEADING)})(?: the age of)? ?$"
)
_AFTER = re.compile(
    r"(?P<AT_LEAST>\+|-plus\b| (?:or|and) (?:more|over|above|older|higher)\b)"
    r"|(?P<AT_MOST> (?:or|and) (?:less|fewer|under|below|younger|lower)\b)|(?P<ABOUT> or so\b|-odd\b)"
)
_EXCEEDS = re.compile(
    r"\b(?P<denied>(?:did|does|do)(?: not|n['’]t) |never )?"
    r"(?:exceed(?:s|ed|ing)?|top(?:s|ped)?|surpass(?:es|ed|ing)?) $"
)
_DENIAL = re.compile(r"(?:\bnot|\bnever|n['’]t) (?:\w+ ){0,2}$")
_MOVED = re.compile(r"\b(?:went|gone|goes|moved|shot|edged|jumped|climbed|crept|pushed) $")
_NEGATED = {Bound.OVER: Bound.AT_MOST, Bound.UNDER: Bound.AT_LEAST}
_NARROWED = {Bound.OVER: Bound.JUST_OVER, Bound.UNDER: Bound.NEARLY}


def read_bound(text: str, start: int, end: int) -> tuple[Bound, int, int]:
    """The bound on the figure at `start:end`, and the span that takes in its words."""
    window = before(text, start).lower()
    if match := _BEFORE.search(window):
        bound = _LEADING[match["phrase"]]
        if match["phrase"] == "up to" and _MOVED.search(window, 0, match.start()):
            return Bound.EXACT, start, end
        if match["negated"]:
            bound = _NEGATED.get(bound, bound)
        elif match["just"]:
            bound = _NARROWED.get(bound, bound)
        return bound, start - len(match[0]), end
    if match := _AFTER.match(text, end):
        return Bound[str(match.lastgroup)], start, match.end()
    if match := _EXCEEDS.search(window):
        if match["denied"]:
            return Bound.AT_MOST, start - len(match[0]), end
        return Bound.OVER, start, end
    return Bound.EXACT, start, end


def is_denied(text: str, start: int) -> bool:
    """Whether the verb before a figure is negated: "did not exceed 500", "never had over 40"."""
    return bool(_DENIAL.search(before(text, start)))
