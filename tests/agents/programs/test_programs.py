"""Programs from plan to verdict, with the default models."""

import pytest

from corrobora import Checker, Verdict
from corrobora.errors import FatalError
from corrobora.logic.programs import parse
from corrobora.settings import Settings
from corrobora.settings.models import ModelSettings

MILL = [
    "The Ferrow mill is owned by Gorse Ltd.",
    "Gorse Ltd was founded in 1921.",
    "Fenn Ltd was founded in 1964.",
]
ASKING = 'owner = Question("Who owns the Ferrow mill?")\nfact = Verify("{owner} was founded in 1921.")\n'
ANSWERLESS = Settings(models=ModelSettings(answerer="no such model/\0"))


class Scripted:
    def __init__(self, *texts):
        self.programs = [parse(text) for text in texts]

    async def plan(self, claim):
        return self.programs


def verify(claim, evidence, planner=None, settings=None):
    with Checker(settings=settings) as checker:
        checker.workshop.planner = planner or checker.workshop.planner
        return checker.verify(claim, evidence=evidence)


def test_a_description_is_resolved_and_the_next_step_searches_for_the_answer():
    result = verify("The company that owns the Ferrow mill was founded in 1964.", MILL)
    question, fact = result.steps
    assert (question.answer, question.evidence[0].quote) == ("Gorse Ltd", MILL[0])
    assert fact.text == "Gorse Ltd was founded in 1964." and fact.text in result.queries
    assert result.verdict is Verdict.REFUTED and fact.text in result.reason
    assert {item.quote for item in result.evidence if item.stance == "refutes"} == set(MILL[:2])


def test_the_part_that_fails_is_named():
    evidence = ["The Orla dam opened in 2011.", "The Orla dam cost $9 million."]
    result = verify("The Orla dam opened in 2011 and cost $5 million.", evidence)
    assert [step.verdict for step in result.steps] == [Verdict.SUPPORTED, Verdict.REFUTED]
    assert result.verdict is Verdict.REFUTED and "The Orla dam cost $5 million." in result.reason


def test_the_part_that_is_open_is_named():
    result = verify("The Orla dam opened in 2011 and cost $5 million.", ["The Orla dam opened in 2011."])
    assert result.verdict is Verdict.UNVERIFIED and "The Orla dam cost $5 million." in result.reason


@pytest.mark.parametrize(
    "authorship",
    [
        "The Glass Orchard was written by Hugo Tarrant and Mira Solt.",
        "Hugo Tarrant is rumoured to have written The Glass Orchard.",
        "Hugo Tarrant reviewed The Glass Orchard.",
    ],
)
def test_a_doubtful_answer_refutes_nothing(authorship):
    evidence = [authorship, "Hugo Tarrant was born in 1950."]
    assert verify("The author of The Glass Orchard was born in 1972.", evidence).verdict is Verdict.UNVERIFIED


@pytest.mark.parametrize("step", ["Gorse Ltd was founded in 1921.", "Gorse Ltd was founded in 1964."])
def test_a_program_about_something_else_settles_nothing(step):
    planner = Scripted(f'fact = Verify("{step}")\nlabel = Predict(fact)')
    result = verify("Gorse Ltd employs 40 people.", MILL[1:2], planner)
    assert result.verdict is Verdict.UNVERIFIED


def test_a_program_that_turns_the_claim_round_is_not_believed():
    planner = Scripted('fact = Verify("The Orla dam opened in 2014.")\nlabel = Predict(not fact)')
    result = verify("The Orla dam opened in 2014.", ["The Orla dam opened in 2011."], planner)
    assert result.verdict is Verdict.REFUTED


def test_a_written_program_can_refute_and_its_confidence_is_not_called_calibrated():
    planner = Scripted(ASKING.replace("1921", "1964") + "label = Predict(fact)")
    result = verify("The Ferrow mill's owner was founded in 1964.", MILL, planner)
    assert result.verdict is Verdict.REFUTED and result.program and not result.calibrated


def test_a_model_that_fails_is_an_error_and_a_simple_claim_does_not_need_it():
    failed = verify(
        "Gorse Ltd employs 40 people.", MILL, Scripted(ASKING + "label = Predict(fact)"), ANSWERLESS
    )
    assert failed.verdict is None and "no such model" in failed.error
    simple = verify("Gorse Ltd employs 40 people.", MILL, settings=ANSWERLESS)
    assert (simple.verdict, simple.program) == (Verdict.UNVERIFIED, None)


def test_a_fatal_error_reaches_the_caller():
    class Refused:
        async def plan(self, claim):
            raise FatalError("The key was refused.")

    with pytest.raises(FatalError):
        verify("Gorse Ltd employs 40 people.", [], Refused())
