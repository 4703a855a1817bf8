"""From the outcomes of a program's steps to a verdict on the claim, and from several verdicts to one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from corrobora.agents.decide import Decision
from corrobora.agents.inquiry import Inquiry
from corrobora.agents.programs.faithfulness import settles_claim
from corrobora.agents.programs.outcomes import Outcome
from corrobora.logic.programs import Program
from corrobora.logic.programs.truth import Truth, evaluate
from corrobora.results import Evidence, Stance, Verdict

_VERDICTS = {True: Verdict.SUPPORTED, False: Verdict.REFUTED, None: Verdict.UNVERIFIED}
_STANCES = {Verdict.SUPPORTED: Stance.SUPPORTS, Verdict.REFUTED: Stance.REFUTES}
_RULES = {
    Verdict.SUPPORTED: "Every step that the claim needs is settled in its favour.",
    Verdict.REFUTED: "A step that the claim needs is settled against it.",
    Verdict.DISPUTED: "A step that the claim needs is disputed.",
}


class _Ambiguous(Decision):
    """The claim describes something of which there are several, so that nothing can refute it."""


async def conclude(inquiry: Inquiry, program: Program, outcomes: Mapping[str, Outcome]) -> Decision:
    truth = evaluate(program.prediction, _truths(outcomes))
    grounds = [outcome for name, outcome in outcomes.items() if name in truth.confidence]
    verdict, reason = _VERDICTS[truth.value], _reason(truth.value, grounds)
    several = [] if truth.value else [one for one in grounds if not one.answer.is_sole]
    disputed = [one for one in grounds if one.decision.verdict is Verdict.DISPUTED]
    if several:
        verdict, reason = Verdict.UNVERIFIED, f"There is more than one answer to “{several[0].text}”"
    elif disputed and program.by_rule:
        verdict, reason = Verdict.DISPUTED, f"Sources disagree on this part: “{disputed[0].text}”"
    elif truth.value is not None and not (
        program.by_rule or await settles_claim(inquiry, grounds, holds=truth.value)
    ):
        verdict, reason = Verdict.UNVERIFIED, "The steps do not settle the claim as it is worded."
    return (_Ambiguous if several else Decision)(
        verdict,
        reason,
        round(truth.probability, 3),
        rule=_RULES.get(verdict),
        evidence=_evidence(verdict, grounds),
        calibrated=program.by_rule and all(one.decision.calibrated for one in grounds),
        program=str(program),
        steps=[outcome.step for outcome in outcomes.values()],
    )


def vote(decisions: Sequence[Decision]) -> Decision:
    """A program that settles nothing abstains, and a tie settles nothing."""
    supported, refuted = ([one for one in decisions if one.verdict is verdict] for verdict in _STANCES)
    if len(supported) != len(refuted):
        winners = max(supported, refuted, key=len)
        best = max(winners, key=lambda one: one.confidence)
        return replace(best, confidence=round(best.confidence * len(winners) / len(supported + refuted), 3))
    if supported:
        reason = "Two ways of checking this point in opposite directions."
        return replace(refuted[0], verdict=Verdict.UNVERIFIED, reason=reason, rule=None, evidence=())
    return max(decisions, key=lambda one: (one.verdict is Verdict.DISPUTED, _answered(one)))


def reconcile(plain: Decision, stepwise: Decision) -> Decision:
    """One decision from the check of the claim as a whole and from its programs."""
    if isinstance(stepwise, _Ambiguous):
        return stepwise
    if stepwise.verdict is Verdict.UNVERIFIED:
        if plain.verdict is not Verdict.UNVERIFIED:
            return plain
        is_telling = _answered(stepwise) > 0
        return replace(stepwise if is_telling else plain, confidence=plain.confidence)
    explained = {item.quote for item in stepwise.evidence}
    against = [item for item in plain.evidence if item.stance is Stance.REFUTES]
    if stepwise.verdict is Verdict.SUPPORTED and any(item.quote not in explained for item in against):
        return replace(
            stepwise,
            verdict=Verdict.UNVERIFIED,
            reason="Each part is borne out, but a source speaks against the claim as a whole.",
            rule=None,
            confidence=round(stepwise.confidence * plain.confidence, 3),
            evidence=[*against, *stepwise.evidence],
        )
    return stepwise


def _answered(decision: Decision) -> int:
    return sum(bool(step.answer) or step.verdict is Verdict.SUPPORTED for step in decision.steps)


def _truths(outcomes: Mapping[str, Outcome]) -> dict[str, Truth]:
    """A step rests on the answers that were filled into it, too."""
    truths: dict[str, Truth] = {}
    for name, outcome in outcomes.items():
        confidence = {name: outcome.decision.confidence}
        for needed in outcome.statement.needs:
            confidence |= truths[needed].confidence
        truths[name] = Truth(outcome.value, confidence)
    return truths


def _reason(value: bool | None, grounds: Sequence[Outcome]) -> str:
    if value is None:
        first = next(one for one in grounds if one.value is None)
        return f"This part is open: “{first.text}” {first.decision.reason}"
    answers = [one.answer.stated for one in grounds if one.answer.text]
    if value:
        return " ".join(["The sources bear this out step by step.", *answers])
    last = grounds[-1]
    finding = "does not hold" if last.value is False else "holds, against the claim"
    return " ".join([*answers, f"This part {finding}: “{last.text}”", last.decision.reason])


def _evidence(verdict: Verdict, grounds: Iterable[Outcome]) -> list[Evidence]:
    """Each quote once, the last step's first, with its stance towards the whole claim."""
    quotes: dict[tuple[str, str], Evidence] = {}
    for outcome in reversed(list(grounds)):
        for item in outcome.decision.evidence:
            stance = _STANCES.get(verdict, Stance.NEUTRAL)
            if verdict is Verdict.DISPUTED and outcome.decision.verdict is verdict:
                stance = item.stance
            elif item.stance is not _STANCES.get(outcome.decision.verdict):
                stance = Stance.NEUTRAL
            quotes.setdefault((item.quote, repr(item.source)), item.model_copy(update={"stance": stance}))
    return list(quotes.values())
