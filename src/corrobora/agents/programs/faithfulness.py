"""A program that an LLM wrote may check something else than the claim. Its steps must bear on the claim."""

from collections.abc import Sequence

from corrobora.agents.inquiry import Inquiry
from corrobora.agents.programs.outcomes import Outcome
from corrobora.logic.figures import check_figures
from corrobora.logic.grammar.clauses import mid_sentence
from corrobora.logic.mentions import mentions, terms_of

_SURE = 0.8
_ENTAILMENT, _CONTRADICTION = 0, 2


async def settles_claim(inquiry: Inquiry, grounds: Sequence[Outcome], *, holds: bool) -> bool:
    """Whether what the steps established implies the claim or, unless it `holds`, rules it out."""
    claim = inquiry.claim.text
    answers = [one.answer.stated for one in grounds if one.answer.text]
    facts = [one for one in grounds if one.statement.kind == "verify"]
    established = " ".join([*answers, *map(_finding, facts)])
    words = terms_of(established)
    if holds:
        figures = check_figures(claim, established, claim_date=inquiry.made_on, evidence_date=inquiry.made_on)
        if figures.missing or not all(name & words for name in mentions(claim).names):
            return False
        premise = " ".join([established, *figures.working])
        return bool((await inquiry.models.nli([(premise, figures.agreed)]))[0, _ENTAILMENT] > _SURE)
    if not all(name <= words for name in mentions(claim).subject_names[:1]):
        return False
    # Asked this way round, the model cannot take a mere difference for a contradiction.
    scores = await inquiry.models.nli([(" ".join([*answers, claim]), fact.text) for fact in facts])
    return all(
        row[_CONTRADICTION if fact.value else _ENTAILMENT] > _SURE
        for fact, row in zip(facts, scores, strict=True)
    )


def _finding(fact: Outcome) -> str:
    text = f"{fact.text.rstrip('.')}."
    return text if fact.value else f"It is not true that {mid_sentence(text)}"
