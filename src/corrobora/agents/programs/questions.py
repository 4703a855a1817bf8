"""Answer a question with words of a source, and only when the answer passes as a claim of its own."""

import re
from dataclasses import replace

from corrobora.agents.inquiry import Inquiry
from corrobora.agents.passages import Passage
from corrobora.agents.programs.outcomes import Answer, Verify, unknown
from corrobora.agents.retrieve import UNRELATED
from corrobora.agents.rewrite import LocalRewriter
from corrobora.documents import Span
from corrobora.logic.mentions import terms_of
from corrobora.logic.programs.questions import as_statement
from corrobora.results import Stance, Verdict

_PASSAGES = 3
_NEAR_BEST = 5.0
_CANDIDATES = 2
_LEAST_PROBABILITY = 0.1
_LIST_GOES_ON = re.compile(r"(?:, [A-Z][\w. -]{0,40})*,? (?:and|or|&|with) [A-Z\d]")
_LIST_BEFORE = re.compile(r"\b[A-Z\d][\w.-]*,? (?:and|or|&) $")


async def answer_question(inquiry: Inquiry, verify: Verify) -> Answer:
    question = inquiry.claim.text
    if as_statement(question, "that") is None:
        return unknown("No answer to a question of this form can be checked.")
    confirmed = []
    for passage, span in await _candidates(inquiry):
        text = passage.text[slice(*span)]
        stated = as_statement(question, text) or text
        decision = await verify(stated)
        quotes = [item.quote for item in decision.evidence if item.stance is Stance.SUPPORTS]
        if decision.verdict is Verdict.SUPPORTED and any(terms_of(text) <= terms_of(one) for one in quotes):
            confirmed.append(Answer(decision, text, stated, not _is_listed(passage.text, span)))
    if not confirmed:
        return unknown("No source answers this.")
    return confirmed[0] if len(confirmed) == 1 else replace(confirmed[0], is_sole=False)


async def _candidates(inquiry: Inquiry) -> list[tuple[Passage, Span]]:
    """Different answers, from the most relevant passage first."""
    question = inquiry.claim.text
    found = await inquiry.retrieve(await LocalRewriter().rewrite(question, (), ()))
    if not found or not found.passages:
        return []
    bar = max(UNRELATED, found.passages[0].relevance - _NEAR_BEST)
    passages = [one for one in found.passages if one.relevance > bar and one.asserts(question)]
    passages = passages[:_PASSAGES]
    marked = await inquiry.models.answerer([(question, passage.titled) for passage in passages])
    candidates: list[tuple[Passage, Span]] = []
    taken = [terms_of(question)]
    for passage, (start, end, probability) in zip(passages, marked, strict=True):
        text = passage.titled[int(start) : int(end)].strip(' ,.;:"“”')
        offset, words = passage.text.find(text), terms_of(text)
        # "Tarrant" is no other answer than "Hugo Tarrant".
        is_new = not any(words <= other for other in taken) and not any(other <= words for other in taken[1:])
        if offset >= 0 and is_new and probability >= _LEAST_PROBABILITY:
            candidates.append((passage, (offset, offset + len(text))))
            taken.append(words)
    return candidates[:_CANDIDATES]


def _is_listed(text: str, span: Span) -> bool:
    start, end = span
    return bool(
        _LIST_GOES_ON.match(text, end) or _LIST_BEFORE.search(text[:start]) or " and " in text[start:end]
    )
