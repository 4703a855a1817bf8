"""Let an LLM split sentences into claims that stand alone. Where it strays, the local claims stay."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from corrobora.agents.extract import Extraction, Extractor
from corrobora.agents.llm.faithful import adds_nothing, entails, keeps_all
from corrobora.agents.llm.tools import CHOSEN
from corrobora.budget import note
from corrobora.documents import Document, Span
from corrobora.errors import CheckError
from corrobora.logic.mentions import terms_of
from corrobora.logic.planted import is_instruction
from corrobora.logic.segments import Segment, segment
from corrobora.models import Models
from corrobora.models.llm import LLM
from corrobora.prompts.extract import EXTRACT, TOOLS, Sentence, StatedClaim
from corrobora.results import Claim

_SENTENCES_BEFORE = 2
_LONGEST_CONTEXT = 600


@dataclass(frozen=True)
class LLMExtractor:
    llm: LLM
    local: Extractor
    models: Models
    max_claims: int

    async def extract(self, article: Document) -> Extraction:
        found = await self.local.extract(article)
        by_span: dict[Span | None, list[Claim]] = defaultdict(list)
        for claim in found.claims:
            by_span[claim.span].append(claim)
        # Nothing is paid for a sentence that will be over budget.
        ranked = sorted(found.claims, key=lambda claim: -(claim.worthiness or 0))
        wanted = {claim.span for claim in ranked[: self.max_claims]}
        segments = await asyncio.to_thread(segment, article.text)
        asked = {
            (one.start, one.end): Sentence(before=_before(segments, index), sentence=one.plain)
            for index, one in enumerate(segments)
            if (one.start, one.end) in wanted and one.kind == "sentence" and not is_instruction(one.plain)
        }
        reworded = await asyncio.gather(*(self._claims(one, by_span[span]) for span, one in asked.items()))
        by_span.update(zip(asked, reworded, strict=True))
        return Extraction([claim for claims in by_span.values() for claim in claims], found.skipped)

    async def _claims(self, sentence: Sentence, local: list[Claim]) -> list[Claim]:
        try:
            stated = (await self.llm.ask(EXTRACT, sentence)).claims
        except CheckError as error:
            note(f"Some claims were extracted without the LLM. {error}")
            return local
        by_text = {" ".join(claim.text.split()): claim for claim in stated}
        if not await self._is_faithful(list(by_text), sentence, [claim.text for claim in local]):
            return local
        return [self._claim(text, one, local) for text, one in by_text.items()]

    async def _is_faithful(self, texts: Sequence[str], sentence: Sentence, local: Sequence[str]) -> bool:
        if set(texts) == set(local):
            return True
        # The local claims may hold a name from further back than the LLM was shown.
        said = " ".join(local)
        premise = f"{sentence.before} {said}".strip()
        own_words = terms_of(sentence.sentence)
        return (
            all(adds_nothing(text, f"{sentence.sentence} {said}", sentence.before) for text in texts)
            and all(own_words & terms_of(text) and not is_instruction(text) for text in texts)
            and keeps_all(texts, said)
            and await entails([(premise, text) for text in texts if text not in local], self.models)
            and await entails([(" ".join(texts), text) for text in local if text not in texts], self.models)
        )

    def _claim(self, text: str, stated: StatedClaim, local: Sequence[Claim]) -> Claim:
        closest = max(local, key=lambda claim: len(terms_of(claim.text) & terms_of(text)))
        tool = CHOSEN + stated.tool if stated.tool in TOOLS else None
        return closest.model_copy(update={"text": text, "tool": tool})


def _before(segments: Sequence[Segment], index: int) -> str:
    earlier = [one.plain for one in segments[max(index - _SENTENCES_BEFORE, 0) : index]]
    texts = dict.fromkeys(filter(None, [segments[index].heading, *earlier]))
    return " ".join(text for text in texts if not is_instruction(text))[-_LONGEST_CONTEXT:]
