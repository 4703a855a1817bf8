"""What a check finds out about one part of a claim, and the rewording that follows."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Conflict:
    claimed: str
    found: str  # as written, or derived
    restated: str  # the claim with `found` in place; evidence that entails this shows the claim wrong


@dataclass(frozen=True, order=True)
class Edit:
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Rival:
    """Something in the evidence that differs from the claim."""

    found: str
    edits: tuple[Edit, ...]
    likelihood: float  # only to order rivals
    working: str = ""


@dataclass(frozen=True)
class Finding:
    claimed: str
    borne_out: bool | None  # None for words that may be no figure, which are never reported as missing
    edits: tuple[Edit, ...] = ()
    rivals: tuple[Rival, ...] = ()
    working: str = ""


def reword(text: str, edits: Iterable[Edit]) -> str:
    """Apply the edits. Of two that overlap, the one given first wins."""
    kept: list[Edit] = []
    for edit in edits:
        if all(edit.end <= other.start or other.end <= edit.start for other in kept):
            kept.append(edit)
    for edit in sorted(kept, reverse=True):
        new = edit.text[:1].upper() + edit.text[1:] if edit.start == 0 else edit.text
        text = text[: edit.start] + new + text[edit.end :]
    return text
