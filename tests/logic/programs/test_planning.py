import asyncio

import pytest

from corrobora.agents.programs import LocalPlanner
from corrobora.logic.programs import parse
from corrobora.logic.programs.ordering import in_order, is_ordering
from corrobora.logic.programs.questions import as_statement


def plan(claim):
    return asyncio.run(LocalPlanner().plan(claim))


@pytest.mark.parametrize(
    ("claim", "steps"),
    [
        (
            "The dam opened in 2011 and cost $5 million.",
            ["The dam opened in 2011.", "The dam cost $5 million."],
        ),
        (
            "The director of the film that won in 2009 was born in Lyon.",
            [
                "What is the film that won in 2009?",
                "Who is the director of {answer_1}?",
                "{answer_2} was born in Lyon.",
            ],
        ),
        (
            "Anna Berg was born after Tomas Lund.",
            ["When was Anna Berg born?", "When was Tomas Lund born?", "{answer_1} is later than {answer_2}."],
        ),
        (
            "The Kesh tower is lower than the Dorn mast.",
            [
                "How high is the Kesh tower?",
                "How high is the Dorn mast?",
                "{answer_1} is less than {answer_2}.",
            ],
        ),
    ],
)
def test_a_complex_claim_gets_a_valid_program(claim, steps):
    (program,) = plan(claim)
    assert [statement.template for statement in program.statements] == steps
    assert parse(str(program)) == program


@pytest.mark.parametrize(
    "claim",
    [
        "The dam opened in 2011.",
        "The population of Hale is 5,000.",
        "The capital of France is Paris.",
        "The number of Hale residents rose.",
        "The Orla dam was built before March.",
        "Anna Berg was not born before Tomas Lund.",
        "Anna Berg is older than Tomas Lund claimed.",
        "Hale has more than 5,000 residents.",
        "The {dam} opened in 2011 and cost $5 million.",
    ],
)
def test_other_claims_get_none(claim):
    assert not plan(claim)


@pytest.mark.parametrize(
    ("question", "answer", "statement"),
    [
        ("Who is the coach of Hale?", "Dana Hirsk", "Dana Hirsk is the coach of Hale."),
        ("Who directed Blue Harbour?", "Dana Hirsk", "Dana Hirsk directed Blue Harbour."),
        ("Which film won in 2009?", "Tide", "Tide is the film that won in 2009."),
        ("When did the Orla dam open?", "2011", "The Orla dam did open in 2011."),
        ("In which city was Anna born?", "Lyon", "Anna was born in Lyon."),
        ("Who was Anna Berg married to?", "Tomas", "Anna Berg was married to Tomas."),
        ("How tall is the Kesh tower?", "90 metres", "The Kesh tower is 90 metres tall."),
        ("Why did it fail?", "rust", None),
        ("?", "rust", None),
    ],
)
def test_an_answer_becomes_a_statement(question, answer, statement):
    assert as_statement(question, answer) == statement


@pytest.mark.parametrize(
    ("statement", "holds"),
    [
        ("1921 is earlier than 1964.", True),
        ("5 May 1921 is later than 1921.", None),
        ("90 metres is more than 400 feet.", False),
        ("90 metres is more than 80 kilograms.", None),
        ("over 90 metres is less than 200 metres.", None),
        ("1850 is fewer than 1,990.", True),
        ("1,200 is more than 1,250.", False),
        ("about 1,200 is more than 1,210.", None),
        ("Hale is more than Dorn.", None),
    ],
)
def test_figures_are_put_in_order_only_when_it_is_plain(statement, holds):
    assert in_order(statement) is holds


def test_figures_that_no_source_gave_are_not_compared():
    assert is_ordering("{a} is earlier than {b}.")
    assert not is_ordering("1921 is earlier than {b}.")
