"""Read a complex claim against all the sentences that bear on its parts, at once."""

from dataclasses import replace

from corrobora.agents.inquiry import Inquiry
from corrobora.agents.passages import Retrieved
from corrobora.agents.programs.trail import follow
from corrobora.agents.reader import Reader
from corrobora.logic.mentions import mentions

_LONG_CLAIM = 9
"""In words that carry meaning."""


def is_complex(claim: str) -> bool:
    asked = mentions(claim)
    return len(asked.names) > 1 and len(asked.terms) >= _LONG_CLAIM


async def read_together(inquiry: Inquiry, found: Retrieved) -> None:
    """The reading can only support: among so many sentences, some always look contrary."""
    trail = await follow(inquiry, found)
    if not trail.chain or any(set(trail.chain) <= set(one.passages) for one in inquiry.readings):
        return
    reader = Reader(inquiry.claim.text, inquiry.made_on, inquiry.models, trail.found)
    reading = await reader.read(trail.chain, narrow=False)
    reason = reading.no_refutation or "No one source contradicts this."
    inquiry.readings.append(replace(reading, no_refutation=reason))
