"""Take a statement out of the frame in which a source denies it."""

from corrobora.logic.voice.bearing import _VERDICT_TAIL
from corrobora.logic.voice.cues import Kind
from corrobora.logic.voice.frames import frames
from corrobora.logic.voice.labels import split_label

_FRAMING = (Kind.SAYING, Kind.DOUBT, Kind.FALSITY)


def denied_statement(sentence: str) -> str:
    """ "A viral post says the dam cracked" gives "The dam cracked."."""
    _, text = split_label(sentence)
    scopes = [
        text[start:end] for frame in frames(text) if frame.kind in _FRAMING for start, end in frame.scope
    ]
    statement = max(scopes, key=len, default=text)
    if len(statement.split()) < 3:
        statement = text
    else:
        statement = _VERDICT_TAIL.split(statement.strip(' ,:"“').removeprefix("that "))[0]
    statement = statement.strip(' ,.:;?!"“”')
    return f"{statement[:1].upper()}{statement[1:]}."
