"""Decide which frames of a sentence govern the part of it that bears on a claim."""

import re
from dataclasses import replace
from functools import lru_cache

from corrobora.logic.voice.cues import Kind
from corrobora.logic.voice.frames import Frame, frames
from corrobora.logic.voice.lexicon import NEGATION, any_of, fold
from corrobora.logic.voice.rejoinders import afterthought
from corrobora.logic.voice.voices import Voice
from corrobora.logic.words import terms

# In a claim these need no particular grammar: they make it a claim about words, views or plans.
_TOPICS = {
    Kind.SAYING: r"""
        sa(?:y|ys|id) t(?:ell|ells|old) describ\w+ call(?:s|ed) prais\w+ critici[sz]\w+ critics? review\w* den(?:y|ies|ied)
        announc\w+ stated claim\w* wrote believ\w+ th(?:ink|inks|ought) felt consider(?:s|ed) regard(?:s|ed) admit\w*
        argu\w+ express\w* opinion view(?:s|ed)? quoted? comment\w* warn\w* suggest\w* according accus\w+ alleg\w+
    """,
    Kind.DOUBT: r"accus\w+ alleg\w+ charge[ds] suspect\w* arrested indicted sued rumou?r\w* believed thought",
    Kind.POSSIBILITY: r"can could would might possibl\w+ potential\w* likely if unless risk",
    Kind.PLAN: r"will would plan\w* want\w* intend\w* propos\w+ aim\w* hop(?:e|es|ed) expect\w* tri(?:es|ed) going_to scheduled",
    Kind.QUESTION: r"ask\w* question\w* wonder\w* unclear unknown investigat\w+",
    Kind.FALSITY: r"false\w* wrong\w* myth\w* hoax\w* untrue debunk\w+ misconception\w*",
}
_TOPIC_PATTERNS = {kind: re.compile(r"\b" + any_of(words)) for kind, words in _TOPICS.items()}
_STRENGTH = (Voice.ASSERTED, Voice.REPORTED, Voice.SPECULATIVE, Voice.ALLEGED, Voice.ASKED, Voice.DEBUNKED)
_MOST_OF_IT = 0.7


def strongest(*voices: Voice) -> Voice:
    """The voice that is furthest from asserting."""
    return max(voices, key=_STRENGTH.index, default=Voice.ASSERTED)


@lru_cache(maxsize=1024)
def _claim_terms(claim: str) -> frozenset[str]:
    return frozenset(terms(claim))


@lru_cache(maxsize=1024)
def kinds_of(claim: str) -> frozenset[Kind]:
    """The kinds of frame that a claim carries itself."""
    text = fold(claim)
    named = {kind for kind, pattern in _TOPIC_PATTERNS.items() if pattern.search(text)}
    return frozenset(named | {frame.kind for frame in frames(claim)})


def voice_within(sentence: str, claim: str) -> Voice:
    """How a sentence, read alone, presents the part of it that bears on the claim."""
    found = frames(sentence)
    if not found:
        return Voice.ASSERTED
    text = fold(sentence)
    governing = [_qualified(text, frame) for frame in found if _governs(sentence, frame, _claim_terms(claim))]
    return strongest(*(_for_claim(text, frame, claim) for frame in _unshared(text, governing, claim)))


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
    if inside - outside:
        return 2 * len(inside - outside) >= len(outside - inside) and 4 * len(inside) >= len(subject)
    # No word decides. The frame holds a paraphrase, unless the claim is found outside it.
    return not outside - inside and len(subject | outside) < _MOST_OF_IT * len(wanted)


def _qualified(text: str, frame: Frame) -> Frame:
    """A report, with what the rest of the sentence says of it: "..., but that is false"."""
    if frame.kind not in (Kind.SAYING, Kind.DOUBT) or frame.voice is Voice.ASSERTED:
        return frame
    is_noun = frame.voice is Voice.ALLEGED and len(text[slice(*frame.subject)].split()) <= 3 and bool(
        re.match(r"(?:\w+(?<!ed) )that\b", text[frame.word[0] :]) and re.fullmatch(r"\W*(?:(?:the|an?) (?:\w+ )?|\w+(?:al|ent|ad|ar|ine|ed) )?", text[slice(*frame.subject)])
    )
    voice = afterthought(text, frame.word[1], predicated=is_noun)
    if voice is Voice.DEBUNKED:
        if not is_noun and frame.scope[-1][1] == len(text) and not re.search(r"\bwhich\b|[—–]", text):
            return frame  # The denial is part of what was said.
        return replace(frame, voice=voice, kind=Kind.FALSITY)
    return replace(frame, voice=voice) if voice else frame


def _unshared(text: str, governing: list[Frame], claim: str) -> list[Frame]:
    """The frames that the claim lacks. "X said Y" shares only the inner frame of "Posts claim X said Y"."""
    kinds = kinds_of(claim)
    if not kinds:
        return governing
    wanted = _claim_terms(claim)
    inner = next((f for f in reversed(governing) if f.kind is Kind.SAYING and f.word[0] != f.word[1]), None)
    own_words = inner is not None and bool(wanted.intersection(terms(text[slice(*inner.subject)])))

    def is_shared(frame: Frame) -> bool:
        if frame.kind in (Kind.SAYING, Kind.DOUBT) and inner and frame.word[0] < inner.word[0] and own_words:
            outer = text[frame.subject[0] : frame.word[1]]
            if frame.voice is Voice.ALLEGED:
                named = terms(outer if frame.kind is Kind.SAYING else text[slice(*frame.word)])
                return not wanted.isdisjoint(named)
        if frame.kind is Kind.DOUBT and Kind.SAYING in kinds and not inner:
            return True
        return frame.kind in kinds or (frame.kind is Kind.SAYING and Kind.DOUBT in kinds)

    return [frame for frame in governing if not is_shared(frame)]


def _for_claim(text: str, frame: Frame, claim: str) -> Voice:
    """Knocking down one statement debunks a claim only if the claim is that statement."""
    if frame.voice is not Voice.DEBUNKED:
        return frame.voice
    wanted = _claim_terms(claim)
    statement = _scope_text(text, frame)
    missing = wanted.difference(terms(statement), terms(text[slice(*frame.subject)]))
    if len(missing) > (1 - _MOST_OF_IT) * len(wanted) or any(term[0].isdigit() for term in missing):
        return Voice.ALLEGED
    statement = re.split(r",|\b(?:is|are|was|were)(?: \w+ly)?(?: not|n't) (?:true|correct|accurate)", statement.lstrip(", "))[0]
    same_sign = bool(NEGATION.search(statement)) == bool(NEGATION.search(fold(claim)))
    return Voice.DEBUNKED if same_sign else Voice.ASSERTED
