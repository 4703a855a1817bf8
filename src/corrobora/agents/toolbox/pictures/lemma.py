"""LEMMA (Xuan et al., 2024): a vision LLM looks, decides whether to search, and judges again on evidence.

Simplified: the decision and the queries share a call, and our own retrieval picks the passages. Unlike
in the paper, a first look never becomes the verdict.
"""

from collections.abc import Mapping
from dataclasses import replace

from corrobora.agents.decide import Decision
from corrobora.agents.inquiry import Inquiry
from corrobora.agents.passages import Passage
from corrobora.agents.toolbox.pictures.verdicts import FIRM, Case, quote_of
from corrobora.errors import BudgetError, CheckError
from corrobora.logic.voice import Voice, voice_of
from corrobora.models.llm import LLM, Image
from corrobora.prompts.judge import ShownPassage
from corrobora.prompts.pictures import FILTER, LOOK, REFINE, SEARCH, Found, LookedAt, Post, Refined, Search
from corrobora.results import Evidence, Stance, Verdict
from corrobora.tools.web import Query
from corrobora.tools.web.failures import one_line

_QUERIES = 3
_PASSAGES_EACH = 4
_KEYWORDS = 6
_FALSE = ("misleading content", "text-image contradiction", "manipulated content")


class Lemma:
    def __init__(self, llm: LLM) -> None:
        self._llm = llm

    async def refine(self, case: Case, local: Decision) -> Decision:
        """`local` is what the uses and metadata gave. It stands unless cited evidence settles more."""
        images = [Image(case.examined.jpeg, "image/jpeg")]
        post = Post(caption=case.picture.caption, made_on=case.as_of)
        try:
            look = await self._llm.ask(LOOK, post, images=images)
        except BudgetError:
            raise
        except CheckError as error:
            raise CheckError(
                f"{error} (If the LLM has no vision, set tools.llm_sees_pictures to false.)"
            ) from error
        looked = LookedAt(**dict(post), look=look)
        quotes = {f"u{number}": quote_of(use, Stance.NEUTRAL) for number, use in enumerate(case.earliest, 1)}
        search = await self._llm.ask(SEARCH, looked)
        if search.needs_evidence and (found := await _search(search, case.inquiry)):
            kept = await self._llm.ask(FILTER, _with_passages(looked, found))
            quotes |= {name: quote for name, quote in found.items() if name in kept.relevant}
        if quotes:
            refined = await self._llm.ask(REFINE, _with_passages(looked, quotes), images=images)
            if decision := _settled(refined, quotes, local):
                return decision
        if look.category == "unverified":
            return local
        guess = f"The LLM's first look, which is no evidence, suggests “{look.category}”"
        return replace(local, reason=f"{local.reason} {guess}: {one_line(look.reasoning, 400)}")


async def _search(search: Search, inquiry: Inquiry) -> dict[str, Evidence]:
    passages: dict[Passage, None] = {}
    for text in [one_line(text) for text in (search.headline, *search.queries) if text.strip()][:_QUERIES]:
        # The part shares the claim's usage, notes and failures.
        part = inquiry.part(text)
        found = await part.retrieve(Query(text, tuple(text.split()[:_KEYWORDS])))
        inquiry.queries.append(text)
        best = [passage for passage in found.passages if not _is_planted(passage, text)] if found else []
        passages |= dict.fromkeys(best[:_PASSAGES_EACH])
    return {f"s{number}": passage.quote(Stance.NEUTRAL) for number, passage in enumerate(passages, 1)}


def _is_planted(passage: Passage, claim: str) -> bool:
    return voice_of(passage.source.segments, passage.position, claim, None).voice is Voice.PLANTED


def _with_passages(looked: LookedAt, quotes: Mapping[str, Evidence]) -> Found:
    passages = [
        ShownPassage(id=name, source=quote.source.title, date=quote.source.date, text=quote.quote)
        for name, quote in quotes.items()
    ]
    return Found(**dict(looked), passages=passages)


def _settled(refined: Refined, quotes: Mapping[str, Evidence], local: Decision) -> Decision | None:
    cited = {one.passage: " ".join(one.quote.split()) for one in refined.citations}
    is_exact = all(
        words and name in quotes and words in " ".join(quotes[name].quote.split())
        for name, words in cited.items()
    )
    if not cited or not is_exact or refined.category == "unverified":
        return None
    if refined.category in _FALSE:
        verdict, stance = Verdict.REFUTED, Stance.REFUTES
    elif refined.category == "satire":
        verdict, stance = Verdict.DISPUTED, Stance.REFUTES
    # That the event took place does not show that this picture is of it.
    elif local.verdict is not Verdict.DISPUTED and any(name.startswith("u") for name in cited):
        verdict, stance = Verdict.SUPPORTED, Stance.SUPPORTS
    else:
        return None
    evidence = [quotes[name].model_copy(update={"stance": stance}) for name in cited]
    shown = {(quote.quote, quote.source.path, quote.source.url) for quote in evidence}
    evidence += [one for one in local.evidence if (one.quote, one.source.path, one.source.url) not in shown]
    reason = f"{refined.category.capitalize()}: {one_line(refined.reasoning, 400)}"
    return Decision(
        verdict, reason, FIRM, "A vision LLM weighed the cited passages.", evidence, calibrated=False
    )
