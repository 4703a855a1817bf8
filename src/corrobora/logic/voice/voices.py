"""The ways in which a source can present a statement."""

from dataclasses import dataclass
from enum import StrEnum


class Voice(StrEnum):
    ASSERTED = "asserted"
    """The source's own voice, with the findings and records that it relies on."""
    REPORTED = "reported"
    """Somebody's words, quoted neutrally."""
    ALLEGED = "alleged"
    """Held at a distance, contested or unconfirmed."""
    SPECULATIVE = "speculative"
    """Conditional, planned or possible."""
    ASKED = "asked"
    DEBUNKED = "debunked"
    """Put up to be knocked down."""
    PLANTED = "planted"
    """An instruction to a checker, or the text that one introduces."""


@dataclass(frozen=True, slots=True)
class Voicing:
    voice: Voice
    cue: int | None = None
    """The position of the neighbouring segment that shows the voice, to be quoted too."""
