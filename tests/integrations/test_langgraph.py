import asyncio
import json
import operator
from typing import Annotated, TypedDict

import pytest
from langchain_core.callbacks import BaseCallbackHandler
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.graph import START, StateGraph
from langgraph.types import Command, Send, interrupt

from corrobora import ClaimResult, Report, UsageError
from corrobora.integrations.langgraph import check_graph, verify_graph

FALSE = "The Orla dam opened in 2011."


class Newsroom(TypedDict, total=False):
    text: str
    report: dict
    log: Annotated[list[str], operator.add]


def write(state):
    return {"text": FALSE, "log": ["written"]}


def approve(state):
    return {"log": [interrupt(Report.model_validate(state["report"]).summary.text)]}


@pytest.mark.parametrize("is_async", [False, True])
def test_a_report_waits_in_the_users_checkpointer_for_an_editor(checker, is_async):
    steps = [write, ("check", check_graph(checker)), approve]
    saver = InMemorySaver(serde=JsonPlusSerializer(allowed_msgpack_modules=None))
    graph = StateGraph(Newsroom).add_sequence(steps).add_edge(START, "write").compile(checkpointer=saver)
    thread = {"configurable": {"thread_id": "1"}}

    def run(given):
        return asyncio.run(graph.ainvoke(given, thread)) if is_async else graph.invoke(given, thread)

    paused = run({"log": []})
    assert paused["__interrupt__"][0].value == "1 claim: 1 refuted."
    done = run(Command(resume="spiked"))
    assert done["log"] == ["written", "spiked"]
    assert done["report"] == json.loads(json.dumps(paused["report"]))


def test_claims_can_be_sent_out_in_parallel(checker):
    class Claims(TypedDict):
        result: Annotated[list, lambda results, one: [*results, one]]

    claims = [{"claim": FALSE}, {"claim": FALSE, "evidence": [{"text": FALSE, "title": "Plaque"}]}]
    graph = StateGraph(Claims).add_node("verify", verify_graph(checker))
    graph = graph.add_conditional_edges(START, lambda _: [Send("verify", one) for one in claims]).compile()
    for state in (graph.invoke({}), asyncio.run(graph.ainvoke({}))):
        assert [ClaimResult.model_validate(one).verdict for one in state["result"]] == [
            "refuted",
            "supported",
        ]


def test_the_users_callbacks_see_nothing_of_the_inner_steps(checker):
    names = []

    class Watcher(BaseCallbackHandler):
        def on_chain_start(self, *_, name, **__):
            names.append(name)

    check_graph(checker).invoke({"text": "What a lovely morning!", "other": 1}, {"callbacks": [Watcher()]})
    assert set(names) == {"corrobora_check", "check"}


def test_a_missing_key_is_named(checker):
    with pytest.raises(UsageError, match="`claim`"):
        verify_graph(checker).invoke({"text": FALSE})
