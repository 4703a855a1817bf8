"""Decide which frames of a sentence govern the part of it that bears on a claim."""

import re
from dataclasses import replace
from functools import lru_cache

from corrobora.logic.voice.attributions import attribution
from corrobora.logic.voice.cues import Kind
from corrobora.logic.voice.frames import Frame, frames
from corrobora.logic.voice.lexicon import ACCOUNT, NEGATION, any_of, fold
from corrobora.logic.voice.rejoinders import afterthought
from corrobora.logic.voice.statements import bare_statement
from corrobora.logic.voice.voices import Voice
from corrobora.logic.words import terms

# In a claim these need no particular grammar: they make it a claim about words, views or plans.
_TOPICS = {
    Kind.SAYING: r"""
        sa(?:y|ys|id) t(?:ell|ells|old) describ\w+ call(?:s|ed) prais\w+ critici[sz]\w+ critics? review\w*
        den(?:y|ies|ied) announc\w+ stated claim\w* wrote believ\w+ th(?:ink|inks|ought) felt
        consider(?:s|ed) regard(?:s|ed) admit\w* argu\w+ express\w* opinion view(?:s|ed)? quoted? comment\w*
        warn\w* suggest\w* according accus\w+ alleg\w+
    """,
    Kind.DOUBT: r"accus\w+ alleg\w+ charge[ds] suspect\w* arrested indicted sued rumou?r\w* believed thought",
    Kind.POSSIBILITY: r"can could would might possibl\w+ potential\w* likely if unless risk",
    Kind.PLAN: r"should must recommend\w* will would plan\w* want\w* intend\w* propos\w+ aim\w* hop(?:e|es"
    r"|ed) expect\w* tri(?:es|ed) going_to scheduled",
    Kind.QUESTION: r"ask\w* question\w* wonder\w* unclear unknown investigat\w+",
    Kind.FALSITY: r"false\w* wrong\w* myth\w* hoax\w* untrue debunk\w+ misconception\w*",
}
_TOPICS[Kind.SAYING] = _TOPICS[Kind.DOUBT] = _TOPICS[Kind.SAYING] + _TOPICS[Kind.DOUBT]
_TOPIC_PATTERNS = {kind: re.compile(r"\b" + any_of(words)) for kind, words in _TOPICS.items()}
_ACCOMPLISHED = re.compile(
    r"\b(?:has|have|had|was|were|did|won|built|sold|bought|began|took|(?<!is )(?<!are )(?<!be )\w{3,}ed)\b"
)
# The opening of "Claims that ... are false" and "A post saying ... is false", whose main verb is yet to come.
_ACCOUNT_AS_SUBJECT = re.compile(
    r"\W*(?:(?:the|an?|but|viral|online|popular|common|old|recent|earlier|widespread|persistent"
    r"|social|media|news|facebook|widely|shared) ){0,4}"
    rf"{ACCOUNT}(?: (?:circulating|shared|online|on social media|on \w+))* (?:that|of|about"
    r"|claiming|saying|alleging|suggesting|purporting)\b"
)
_STRENGTH = (Voice.ASSERTED, Voice.REPORTED, Voice.SPECULATIVE, Voice.ALLEGED, Voice.ASKED, Voice.DEBUNKED)
_FILLERS = frozenset(terms("can all actually really ever falsely wrongly claiming saying"))
_PAST_SETTING = re.compile(r"(?:when \w+ \w+ed|in 1\d{3}|at the time|originally)\b")
_WORDS = (Kind.SAYING, Kind.DOUBT)
_MOST_OF_IT = 0.7


def strongest(*voices: Voice) -> Voice:
    """The voice that is furthest from asserting."""
    return max(voices, key=_STRENGTH.index, default=Voice.ASSERTED)


@lru_cache(maxsize=1024)
def _claim_terms(claim: str) -> frozenset[str]:
    return frozenset(terms(claim))


def is_about_words(claim: str) -> bool:
    """Whether a claim is about what somebody says or thinks."""
    return _mentions(Kind.SAYING, claim) > 0


@lru_cache(maxsize=1024)
def _mentions(kind: Kind, text: str) -> int:
    family = _WORDS if kind in _WORDS else (kind,)
    framed = {
        frame.word[0] for frame in frames(text) if frame.kind in family and frame.voice is not Voice.ASSERTED
    }
    return len(framed | {found.start() for found in _TOPIC_PATTERNS[kind].finditer(fold(text))})


def voice_within(sentence: str, claim: str) -> Voice:
    """How a sentence, read alone, presents the part of it that bears on the claim."""
    found = frames(sentence)
    if not found:
        return Voice.ASSERTED
    text = fold(sentence)
    governing = (
        _qualified(text, frame)
        for frame in found
        if _governs(sentence, frame, _claim_terms(claim)) and not _is_shared(sentence, frame, claim)
    )
    return strongest(*(_for_claim(text, frame, claim) for frame in governing))


def _scope_text(sentence: str, frame: Frame) -> str:
    return " ".join(sentence[start:end] for start, end in frame.scope)


def _governs(sentence: str, frame: Frame, wanted: frozenset[str]) -> bool:
    rest, at = [], 0
    for start, end in sorted((*frame.scope, frame.subject, frame.word)):
        rest.append(sentence[at:start])
        at = max(at, end)
    subject = wanted.intersection(terms(sentence[slice(*frame.subject)]))
    inside = wanted.intersection(terms(_scope_text(sentence, frame))) - subject
    outside = wanted.intersection(terms(" ".join((*rest, sentence[at:])))) - subject
    if frame.word[0] == frame.word[1] and frame.kind is Kind.SAYING:
        return len(inside) > len(outside)  # A few quoted words only colour the writer's own statement.
    if inside - outside:
        return 2 * len(inside - outside) >= len(outside - inside) and 4 * len(inside) >= len(subject)
    # No word decides. The frame holds a paraphrase, unless the claim is found outside it.
    return not outside - inside and len(subject | outside) < _MOST_OF_IT * len(wanted)


def _qualified(text: str, frame: Frame) -> Frame:
    """A report, with what the rest of the sentence says of it: "..., but that is false"."""
    if frame.kind not in _WORDS or frame.voice is Voice.ASSERTED:
        return frame
    is_noun = bool(_ACCOUNT_AS_SUBJECT.match(text))
    voice = afterthought(text, frame.word[1], predicated=is_noun)
    if voice is Voice.DEBUNKED:
        if not is_noun and frame.scope[-1][1] == len(text) and not re.search(r"\bwhich\b|[—–]", text):
            return frame  # The denial is part of what was said.
        return replace(frame, voice=voice, kind=Kind.FALSITY)
    return replace(frame, voice=voice) if voice else frame


def _is_shared(sentence: str, frame: Frame, claim: str) -> bool:
    """Whether the claim carries this frame too: of "Posts claim X said Y", "X said Y" has the inner one."""
    if frame.kind is Kind.FUTURE:
        # "Will" also tells habits and settled plans: it falls short only of "it has happened".
        return (
            not _ACCOMPLISHED.search(fold(claim)) or _mentions(Kind.PLAN, claim) > 0 or is_about_words(claim)
        )
    if sentence[slice(*frame.word)] == "could" and _PAST_SETTING.match(fold(sentence)):
        return True  # In a story of the past, "could" tells what was possible then.
    in_claim = _mentions(frame.kind, claim)
    if not in_claim:
        return False
    if frame.kind not in _WORDS:
        return True
    statement = _scope_text(sentence, frame)
    if frame.kind is Kind.SAYING:
        speaker = set(terms(sentence[slice(*frame.subject)]))
        if speaker.difference(terms(statement)) & _claim_terms(claim):
            return True
        if speaker and frame.voice is Voice.ALLEGED and attribution(claim):
            return False
    return in_claim > _mentions(frame.kind, fold(statement).replace('"', ""))


def _for_claim(text: str, frame: Frame, claim: str) -> Voice:
    """Knocking down one statement debunks a claim only if the claim is that statement."""
    if frame.voice is not Voice.DEBUNKED:
        return frame.voice
    wanted = _claim_terms(claim)
    statement = bare_statement(_scope_text(text, frame))
    stated = set(terms(statement))
    missing = wanted.difference(stated, terms(text[slice(*frame.subject)]))
    extra = stated - wanted - _FILLERS
    # One word swapped can make the opposite claim, and a figure added can be all that was wrong.
    if (
        (missing and extra)
        or len(missing) > (1 - _MOST_OF_IT) * len(wanted)
        or any(term[0].isdigit() for term in missing | extra)
    ):
        return Voice.ALLEGED
    same_sign = bool(NEGATION.search(statement)) == bool(NEGATION.search(fold(claim)))
    return Voice.DEBUNKED if same_sign else Voice.ASSERTED
