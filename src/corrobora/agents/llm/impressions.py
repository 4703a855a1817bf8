"""Ask an LLM how an article as a whole comes across. No verdict depends on the answers."""

import asyncio
from itertools import accumulate

from corrobora.budget import note
from corrobora.errors import CheckError
from corrobora.logic.planted import is_instruction
from corrobora.logic.segments import segment
from corrobora.models.llm import LLM
from corrobora.prompts.impressions import IMPRESSIONS, NumberedText
from corrobora.results import Impression

_MOST_CHARACTERS = 24_000


async def impressions_of(text: str, llm: LLM) -> list[Impression]:
    """A yes that points at no sentence of the text counts as unsure."""
    segments = [one for one in await asyncio.to_thread(segment, text) if not is_instruction(one.plain)]
    fitting = sum(total <= _MOST_CHARACTERS for total in accumulate(len(one.plain) for one in segments))
    shown = dict(enumerate(segments[:fitting], 1))
    if not shown:
        return []
    if fitting < len(segments):
        note(f"The LLM's impressions are of the article's first {_MOST_CHARACTERS:,} characters.")
    try:
        answers = await llm.ask(
            IMPRESSIONS, NumberedText(sentences={n: one.plain for n, one in shown.items()})
        )
    except CheckError as error:
        note(f"The questions about the whole article were not answered. {error}")
        return []
    impressions = []
    for question, given in answers:
        cited = shown.get(given.sentence) if given.answer == "yes" else None
        answer = "unsure" if given.answer == "yes" and not cited else given.answer
        span = (cited.start, cited.end) if cited else None
        impressions.append(Impression(question=question, answer=answer, span=span))
    return impressions
