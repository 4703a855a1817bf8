"""Programs for a claim that compares two named things: ask for both figures, then compare them in code."""

import re

from corrobora.logic.grammar.clauses import mid_sentence
from corrobora.logic.grammar.tagging import tag
from corrobora.logic.mentions import names_in
from corrobora.logic.programs.language import Program, Statement

_EARLIER = {"before": True, "earlier than": True, "after": False, "later than": False}
_OLDER = {"older": True, "younger": False, "newer": False}
_BEGINNINGS = ("born", "founded", "built")
_SIZES = {
    "taller": ("tall", True),
    "higher": ("high", True),
    "lower": ("high", False),
    "longer": ("long", True),
    "wider": ("wide", True),
    "narrower": ("wide", False),
    "deeper": ("deep", True),
    "shallower": ("deep", False),
    "heavier": ("heavy", True),
    "lighter": ("heavy", False),
}
_EVENT = re.compile(rf"(.+?) (was|were) (\w+) ({'|'.join(_EARLIER)}) (.+?)(?: was| were)?")
_ADJECTIVE = re.compile(rf"(.+?) (is|are) ({'|'.join(_OLDER | _SIZES)}) than (.+?)(?: is| are)?")
_COUNT = re.compile(r"(.+?) (?:has|have) (more|fewer) (\w+(?: \w+)?) than (.+?)(?: has| does)?")


def plan_comparison(claim: str) -> list[Program]:
    body = claim.removesuffix(".")
    if (match := _EVENT.fullmatch(body)) and _are_alike(match[1], match[5]):
        left, helper, verb, order, right = match.groups()
        return [_by_date(f"When {helper} % {verb}?", left, right, earlier=_EARLIER[order])]
    if (match := _ADJECTIVE.fullmatch(body)) and _are_alike(match[1], match[4]):
        left, helper, word, right = match.groups()
        if word in _OLDER:
            return [
                _by_date(f"When was % {verb}?", left, right, earlier=_OLDER[word]) for verb in _BEGINNINGS
            ]
        measure, is_more = _SIZES[word]
        return [_program(f"How {measure} {helper} %?", left, right, "more" if is_more else "less")]
    if (match := _COUNT.fullmatch(body)) and _are_alike(match[1], match[4]):
        left, word, counted, right = match.groups()
        return [_program(f"How many {counted} does % have?", left, right, word)]
    return []


def _are_alike(*sides: str) -> bool:
    """Whether each is one named thing, and neither a date, a clause nor a qualified statement."""
    tagged = [tag(f"of {mid_sentence(side)}") for side in sides]
    return all(
        names_in(tokens) and all(t.is_noun or t.tag == "JJ" or t.word in ("the", "of") for t in tokens)
        for tokens in tagged
    )


def _by_date(question: str, left: str, right: str, *, earlier: bool) -> Program:
    return _program(question, left, right, "earlier" if earlier else "later")


def _program(question: str, left: str, right: str, relation: str) -> Program:
    steps = (
        Statement("answer_1", "question", question.replace("%", mid_sentence(left))),
        Statement("answer_2", "question", question.replace("%", right)),
        Statement("fact_1", "verify", f"{{answer_1}} is {relation} than {{answer_2}}."),
    )
    return Program(steps, "fact_1", by_rule=True)
