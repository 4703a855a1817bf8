"""A slow LLM and a search engine on loopback. They find nothing, and note what they are asked."""

import json
import time
from dataclasses import dataclass

from corrobora.eval.loopback import Loopback

_NOTHING = {
    "claims": [],
    "programs": [],
    "question": "",
    "keywords": [],
    "citations": [],
    "stance": "neither",
}


@dataclass
class Asked:
    question: str
    """One search, or one of the items that share an LLM call."""
    arrived: float
    """The same for all the questions of one call."""
    answered: float = float("inf")

    @property
    def is_search(self) -> bool:
        return self.question.startswith("/")


class SlowServices(Loopback):
    def __init__(self, llm_seconds: float) -> None:
        super().__init__(lambda target, body: self._chat(body) if body else self._search(target))
        self.llm_seconds = llm_seconds
        self.asked: list[Asked] = []

    def _search(self, target: str) -> tuple[str, str]:
        return self._after(0.005, [target], {"results": [], "unresponsive_engines": []})

    def _chat(self, body: bytes) -> tuple[str, str]:
        request = json.loads(body)
        lines = [line for message in request["messages"] for line in message["content"].split("\n")]
        items = json.loads(next(line for line in lines if line.startswith('[{"id"')))
        prompt = request["response_format"]["json_schema"]["schema"]["title"]
        content = json.dumps({"answers": [{"id": item["id"], **_NOTHING} for item in items]})
        questions = [json.dumps([prompt, item | {"id": 0}]) for item in items]
        return self._after(self.llm_seconds, questions, {"choices": [{"message": {"content": content}}]})

    def _after(self, seconds: float, questions: list[str], reply: object) -> tuple[str, str]:
        arrived = time.time()
        asked = [Asked(question, arrived) for question in questions]
        self.asked += asked
        time.sleep(seconds)
        for one in asked:
            one.answered = time.time()
        return "application/json", json.dumps(reply)
