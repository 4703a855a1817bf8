"""Find the frames in one sentence ("X says", "is accused of", "may") and the words that each governs."""

import re
from dataclasses import dataclass
from functools import lru_cache

from corrobora.documents import Span
from corrobora.logic.voice.cue_words import CUES
from corrobora.logic.voice.cues import Cue, Kind, Reach
from corrobora.logic.voice.lexicon import AUXILIARY, any_of, fold
from corrobora.logic.voice.quotations import quotations
from corrobora.logic.voice.speakers import voice_by_speaker
from corrobora.logic.voice.voices import Voice

# Each frame looks over its whole sentence, so a page without full stops must not bring thousands.
_MOST_FRAMES = 24

_WORD = re.compile(r"[a-z]+")
_TURN = r";|(?<=[a-z]{5})\. |,? (?:but|although|though|whereas|yet)\b|, (?:while|however)\b"
_CLAUSE_END = re.compile(_TURN)
_PREDICATE_END = re.compile(
    rf"{_TURN}|\)| [—–-] |—| (?:because|after|since)\b| and (?:{AUXILIARY}|he\b|she\b|it\b|they\b)"
    rf"|, (?:{AUXILIARY}|{any_of('and which who where as so he she it they')}|\w+ed\b)"
)
_ASIDE = re.compile(
    r", (?:who|whose|which|where|an?|the|\w+ed|born|built|now)\b[^,;]{0,160},|\([^()]{0,160}\)"
)
_FRONTED = re.compile(
    r"\W*" + any_of("despite contrary although though while after amid following when because to")
)
_COMMA = re.compile(r',"? |[?!]" | [—–] ')
_TAG_TAIL = re.compile(
    r"(?: (?:on|in|at|during|last|this|yesterday|today|earlier|later)\b[^,;\"]{0,50})?(?:[.;)]|$"
    r"|,(?! ?\"| that\b))"
)
_INVERTED_TAIL = re.compile(r"[^,;\"]{1,60}(?:, [^,;\"]{1,80})?$")
_HEARER_TAIL = re.compile(r"(?: [\w'-]+){1,4}(?: (?:on|in|at|over|by|last) [\w ]{1,30})?\.?$")
_FINITE = re.compile(rf"\b(?:{AUXILIARY}|that\b)")
_OWN_DECISION = re.compile(
    r"(?: on \w+)?(?: that)? it (?:has |had |will |would |is )?"
    r"(?:decid|approv|appoint|agree|sign|adopt|award|grant|reject|ban|fine|rais|lower|cancel"
    r"|suspend|launch|acquir|vot)"
)
_QUESTION = re.compile(r"\?[\"')\]]*$")


@dataclass(frozen=True, slots=True)
class Frame:
    voice: Voice
    kind: Kind
    word: Span
    """The word that opens it."""
    subject: Span
    """Who speaks, or whom the framed predicate is about."""
    scope: tuple[Span, ...]


@lru_cache(maxsize=4096)
def frames(sentence: str) -> tuple[Frame, ...]:
    """The frames of a sentence, from left to right, then its quotations and its question mark."""
    text = fold(sentence)
    found = []
    for word in _WORD.finditer(text):
        if word[0] in CUES and (cue := _reading(sentence, text, word)):
            found.append(_frame(text, word.span(), cue))
            if len(found) == _MOST_FRAMES:
                break
    for start, end in quotations(sentence)[:_MOST_FRAMES]:
        if not any(
            f.kind is Kind.SAYING and f.voice is not Voice.ASSERTED and _holds(f, start, end) for f in found
        ):
            found.append(Frame(Voice.REPORTED, Kind.SAYING, (start, start), (start, start), ((start, end),)))
    if text.endswith("?") or (text.startswith('"') and _QUESTION.search(text[-5:])):
        found.append(Frame(Voice.ASKED, Kind.QUESTION, (0, 0), (0, 0), ((0, len(text)),)))
    return tuple(found)


def reports_words(sentence: str) -> bool:
    """Whether a sentence passes on something that it does not vouch for."""
    return any(
        frame.kind in (Kind.SAYING, Kind.DOUBT) and frame.voice is not Voice.ASSERTED
        for frame in frames(sentence)
    )


def _holds(frame: Frame, start: int, end: int) -> bool:
    return any(left < end and start < right for left, right in frame.scope)


def _reading(sentence: str, text: str, word: re.Match[str]) -> Cue | None:
    start, end = word.span()
    if sentence[start].isupper() and _is_name(sentence, start, end):
        return None
    return next((cue for cue in CUES[word[0]] if cue.fits(text, start, end)), None)


def _is_name(sentence: str, start: int, end: int) -> bool:
    """Whether a capital marks a name or a month ("Hope", "May"), not an opening or a headline's style."""
    lead = sentence[max(0, start - 3) : start]
    if start < 2 or lead.endswith((". ", ": ")) or sentence[start:end].isupper():
        return False
    return (
        lead.endswith(("'", "‘", '"', "“"))
        or any(len(word) > 4 and word.islower() for word in sentence.split())
        or sentence[start:end] == "May"
    )


def _frame(text: str, word: Span, cue: Cue) -> Frame:
    start, end = word
    opening = max((turn.end() for turn in _CLAUSE_END.finditer(text, 0, start)), default=0)
    closing = _first(_PREDICATE_END if cue.reach is Reach.PREDICATE else _CLAUSE_END, text, end)
    aside = next((a for a in _ASIDE.finditer(text, opening) if a.end() >= start - 1), None)
    commas = list(_COMMA.finditer(text, opening, start))
    after_aside = (
        aside is not None and aside.end() <= start and len(text[opening : aside.start()].split()) <= 4
    )
    subject = (commas[-1].end() if commas else opening, start)
    scope: tuple[Span, ...] = ((end, closing),)

    if cue.reach is Reach.SENTENCE:
        scope = ((opening, closing),)
    elif text.startswith("according to", start):
        subject = (end + 3, min(_first(_COMMA, text, end), closing))
        scope = ((opening, start), (subject[1], closing))
    elif cue.reach is Reach.SPEECH and commas and _is_tag(text, word):
        scope = ((opening, subject[0]), (end, closing))
    elif cue.reach is Reach.SPEECH and commas and not after_aside and _is_inverted(text, subject, end):
        subject, scope = (end, _first(_COMMA, text, end)), ((opening, start),)
    elif aside and aside.start() < start < aside.end():
        scope = ((end, min(closing, aside.end())),)
    elif aside and aside.end() <= start:
        subject = (opening, aside.start())
    elif not commas and _FRONTED.match(text, opening):
        scope = ((end, min(closing, _first(_COMMA, text, end))),)

    voice = cue.voice
    if cue.kind is Kind.SAYING and voice is not Voice.ALLEGED:
        decided = _OWN_DECISION.match(text, end)
        voice = voice_by_speaker(Voice.ASSERTED if decided else voice, text[slice(*subject)])
    return Frame(voice, cue.kind, word, subject, scope)


def _first(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.search(text, start)
    return found.start() if found else len(text)


def _is_tag(text: str, word: Span) -> bool:
    """Whether the verb follows the words that it reports, as in "It cracked, she told the paper"."""
    if _TAG_TAIL.match(text, word[1]):
        return True
    return text[slice(*word)] in ("told", "tells") and bool(_HEARER_TAIL.match(text, word[1]))


def _is_inverted(text: str, subject: Span, end: int) -> bool:
    """Whether the speaker follows the verb, as in "It cracked, said the mayor"."""
    if subject[0] != subject[1] or text.endswith(("ing", "ly"), 0, end):
        return False
    return text[subject[0] - 2] == '"' or bool(
        _INVERTED_TAIL.match(text, end) and not _FINITE.search(text, end)
    )
