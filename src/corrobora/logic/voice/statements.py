"""Take a statement out of the frame in which a source denies it."""

import re

from corrobora.logic.voice.cues import Kind
from corrobora.logic.voice.frames import frames
from corrobora.logic.voice.labels import split_label
from corrobora.logic.voice.lexicon import UNTRUE, fold
from corrobora.logic.voice.voices import Voice

_FRAMING = (Kind.SAYING, Kind.DOUBT, Kind.FALSITY)
_SHORTEST_CLAUSE = 2
_EDGES = ' ,.:;?!"“”'
_LEAD_IN = re.compile(
    r'[ ,:"]*(?:(?:(?:is|was|has it|holds|to show|(?:on|in|online|by) ?[^,]{0,40}?) )?that )?'
)
_COMMENT = r", (?:which|but|or so|if you|an? claim)\b|[;:,.] (?:rating|verdict|ruling)(?::| is) "
_COMMENTED = re.compile(rf"{_COMMENT}|(?: \(|: | [—–-] ){UNTRUE}\W*$")
_RATED = re.compile(
    rf" (?:is|are|was|were|has|have)(?:n't)?(?: (?:been|not|an?|\w+ly)){{0,4}} (?:{UNTRUE}|true"
    r"|correct|accurate)"
)


def bare_statement(scope: str) -> str:
    """What a frame governs, without the "that" before it and the verdict after it."""
    lead_in = _LEAD_IN.match(fold(scope))
    statement = _cut(scope[lead_in.end() if lead_in else 0 :], _COMMENTED)
    # In "that the photo is fake" the falsity is the statement itself, not a verdict on one.
    unrated = _cut(statement, _RATED)
    return (unrated if len(unrated.split()) > _SHORTEST_CLAUSE else statement).strip(_EDGES)


def _cut(text: str, ending: re.Pattern[str]) -> str:
    found = ending.search(fold(text))
    return text[: found.start()] if found else text


def denied_statement(sentence: str) -> str:
    """The statement alone: "A viral post says the dam cracked" gives "The dam cracked."."""
    label, text = split_label(sentence)
    # Under a label the whole sentence is rated: "Claim: The mayor said X" is about the saying.
    outermost = next(
        (
            frame
            for frame in frames(text)
            if frame.kind in _FRAMING and not (label and frame.voice in (Voice.ASSERTED, Voice.REPORTED))
        ),
        None,
    )
    scopes = [text[start:end] for start, end in outermost.scope] if outermost else []
    statement = bare_statement(max(scopes, key=len, default=""))
    if len(statement.split()) <= _SHORTEST_CLAUSE:
        statement = _cut(text, _COMMENTED).strip(_EDGES)
    return f"{statement[:1].upper()}{statement[1:]}."
