"""Find where sentences end in a run of English prose."""

import re
from collections.abc import Iterator

from corrobora.documents import Span
from corrobora.logic.plain_text import BARE_URL, FOOTNOTE, LINK_TARGET, LINK_TEXT, SUPERSCRIPTS

MAX_LENGTH = 700
"""Longer sentences are cut, so that a claim and a sentence together fit a model's window."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_NEVER_LAST = _words(
    """Mr Mrs Ms Mx Messrs Mme Mlle Prof Rev Revd Fr Hon Rt Pres Gov Govs Sen Sens Rep Reps Amb Atty Supt
    Insp Det Gen Lt Col Maj Capt Cmdr Cdr Adm Brig Sgt Cpl Pvt Pfc Spc Asst Mt Ft v vs cf e.g i.e viz
    approx Approx incl excl"""
)
_SELDOM_LAST = _words(
    """Dr Drs St Ste Sr Jr Inc Corp Co Cos Ltd Bros Dept Univ Assn Govt Sec Ave Blvd Rd Ph.D al Ala Ariz Ark
    Calif Colo Conn Del Fla Ga Ill Ind Kan Ky La Md Mass Mich Minn Mo Mont Neb Nev Okla Ore Pa Tenn Va Vt
    Wash Wis Wyo"""
)
_BEFORE_NUMBERS = _words(
    """jan feb mar apr jun jul aug sep sept oct nov dec no nos p pp fig figs vol vols art ch sec para eq tab
    ref op c ca b d r est avg max min rs tel ext ed prop"""
)
OPENERS = _words(
    """A An The This That These Those There It Its He She They We You His Her Their Our My But And Yet So
    However Meanwhile Still Also Then Now In On At As By For From With After Before Since Until While When
    Where What Who Why How If Although Though Because Despite According Some Many Most Both Each Every No
    Nobody None Not All Such Other Another Last Here During Among Under About Only"""
)
"""Words that seldom have a capital except at the start of a sentence."""

_CITATION = rf" ?{FOOTNOTE}| \(?{BARE_URL}| \({LINK_TEXT}{LINK_TARGET}\)"
_CLOSER = rf"\]{LINK_TARGET}|[\"'”’»)\]*_{SUPERSCRIPTS}]|</\w{{1,6}}>|{_CITATION}"
_END = re.compile(rf"([.!?…।؟](?:[.!?…]| \.(?!\d))*+)(?:{_CLOSER}){{0,20}}+|[。！？][」』”）]*")
_NEXT = re.compile(r"\s+[\"'“‘«(\[*_]{0,5}(\w*)(\.?)")
_INITIALS = re.compile(r"[A-Z]|(?:[A-Za-z]{1,2}\.)+[A-Za-z]")
_LAST_WORD = re.compile(r"[\w.]*")
_SPEAKER = re.compile(r"\s+(?:[A-Z][\w.’'-]* ){1,4}(?:said|says|asked|asks|wrote|shouted|replied|added)[.,]")
_LINK = re.compile(rf"{LINK_TEXT}(?={LINK_TARGET})")
_INNER_END = re.compile(r"[.!?](?![\]\"”])")
_CUTS = [re.compile(rf".*{mark}(?=\s)", re.S) for mark in (r"[;:]", r"[,–—]", r"[^\s\d]")]


def sentence_spans(text: str) -> Iterator[Span]:
    """Yield trimmed spans that together cover all of `text` but its white space."""
    if "](" in text:
        text = _LINK.sub(lambda link: _INNER_END.sub(",", link[0]), text)
    start = 0
    for match in _END.finditer(text):
        if _ends_sentence(text, start, match):
            yield from _capped(text, start, match.end())
            start = match.end()
    yield from _capped(text, start, len(text))


def trimmed(text: str, start: int, end: int) -> Span:
    piece = text[start:end].lstrip()
    return end - len(piece), end - len(piece) + len(piece.rstrip())


def _ends_sentence(text: str, start: int, end: re.Match[str]) -> bool:
    mark = end[1]
    if mark is None:
        return True
    following = _NEXT.match(text, end.end())
    if not following:
        return False
    word, dot = following.groups()
    opens = word in OPENERS and not (dot and len(word) == 1)
    if mark == ".":
        before = text[max(start, end.start() - 12) : end.start()]
        last = _LAST_WORD.findall(before[::-1])[0][::-1]
        if last in _NEVER_LAST or (word[:1].isdigit() and last.lower() in _BEFORE_NUMBERS):
            return False
        if last in _SELDOM_LAST or _INITIALS.fullmatch(last):
            return opens or (end[0][1:2] in ('"', "”") and word[:1].isupper())
        if last.isdigit() and len(last) < 3 and before.strip() == last:
            return False
    elif mark[0] in ".…":
        return opens or (len(mark) == 2 and word[:1].isupper())
    elif len(end[0]) > len(mark) and _SPEAKER.match(text, end.end()):
        return False
    if word.islower() and word.isascii() and word[0].isalpha():
        # Only text that does without capitals, or gives each sentence a line, starts one in lower case.
        typed_small = text[start : start + 4].lstrip()[:1].islower() or "\n" in following[0]
        return typed_small and end[0] == "." and len(last) > 2 and last != "etc"
    return True


def _capped(text: str, start: int, end: int) -> Iterator[Span]:
    start, end = trimmed(text, start, end)
    while end - start > MAX_LENGTH:
        limit = start + MAX_LENGTH
        cuts = (cut.match(text, start + MAX_LENGTH // 2, limit) for cut in _CUTS)
        stop = (
            next((cut.end() for cut in cuts if cut), None) or max(text.rfind(" ", start, limit), 0) or limit
        )
        yield trimmed(text, start, stop)
        start = stop
        while text[start].isspace():
            start += 1
    if start < end:
        yield start, end
