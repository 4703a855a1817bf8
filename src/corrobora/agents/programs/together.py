"""Read a complex claim against all the sentences that bear on its parts, at once."""

from corrobora.agents.aboutness import lacking_in_all
from corrobora.agents.inquiry import Inquiry
from corrobora.agents.passages import Retrieved, premise
from corrobora.agents.programs.trail import follow
from corrobora.agents.reader import Reader
from corrobora.logic.mentions import terms_of

# The reading is the dearest of all, and is not worth making when much of the claim is in no sentence.
_MOST_WORDS = 0.7


async def read_together(inquiry: Inquiry, found: Retrieved) -> None:
    claim = inquiry.claim.text
    if not found.passages or found.passages[0].relevance < 0:
        return
    trail = await follow(inquiry, found)
    if not trail.chain or any(set(trail.chain) <= set(one.passages) for one in inquiry.readings):
        return
    asked = terms_of(claim)
    has_its_words = len(asked & terms_of(premise(trail.chain))) >= _MOST_WORDS * len(asked)
    if not has_its_words or lacking_in_all(claim, trail.chain):
        return
    reading = await Reader(claim, inquiry.made_on, inquiry.models, trail.found).read_for_support(trail.chain)
    inquiry.readings.append(reading)
