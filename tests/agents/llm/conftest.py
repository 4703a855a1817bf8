import json

import pytest
from support.llm import FakeLLM

from corrobora import Checker, Settings
from corrobora.logic.rules import RuleSet
from corrobora.results import Stance


@pytest.fixture
def server():
    with FakeLLM() as server:
        yield server


@pytest.fixture
def checker(server, tmp_path):
    """`timid` rules settle nothing, so that every claim reaches the LLM."""
    made = []

    def checker(*sources, timid=False, **llm):
        archive, rules = tmp_path / "archive.jsonl", tmp_path / "rules.json"
        archive.write_text("\n".join(json.dumps({"text": text}) for text in sources or ["Nothing here."]))
        never = {Stance.SUPPORTS: 2, Stance.REFUTES: 2}
        rules.write_text(RuleSet.load().model_copy(update={"least_confidence": never}).model_dump_json())
        settings = Settings(
            models={"nli": "cross-encoder/nli-deberta-v3-xsmall"},
            rules=rules if timid else None,
            llm=server.settings(**{"retries": 0} | llm),
        )
        made.append(Checker(archive, settings=settings))
        return made[-1]

    yield checker
    for one in made:
        one.close()
