"""The claim graph: search, read and decide, and search otherwise while nothing settles the claim."""

import asyncio
from functools import cache
from typing import TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime

from corrobora.agents.decide import Decision
from corrobora.agents.inquiry import Inquiry
from corrobora.agents.passages import Retrieved
from corrobora.agents.workshop import Workshop
from corrobora.errors import CheckError
from corrobora.logic.language import is_english
from corrobora.results import ClaimResult, SkipReason, Verdict
from corrobora.tools.web import Query

QUERIES = 2


class ClaimState(TypedDict, total=False):
    inquiry: Inquiry
    query: Query | None
    """None while the pages that the claim cites are read."""
    found: Retrieved | None
    rewrites: int
    decision: Decision


async def _use_tool(state: ClaimState, runtime: Runtime[Workshop]) -> ClaimState:
    decision = await runtime.context.toolbox.check(state["inquiry"])
    return {"decision": decision} if decision else {}


def _first_search(state: ClaimState) -> str:
    if "decision" in state:
        return END
    inquiry = state["inquiry"]
    return "retrieve" if inquiry.claim.links and inquiry.places.web else "rewrite"


async def _rewrite(state: ClaimState, runtime: Runtime[Workshop]) -> ClaimState:
    inquiry = state["inquiry"]
    query = await runtime.context.rewriter.rewrite(inquiry.claim.text, inquiry.queries, inquiry.readings)
    return {"query": query, "rewrites": state.get("rewrites", 0) + 1}


async def _retrieve(state: ClaimState) -> ClaimState:
    return {"found": await state["inquiry"].retrieve(state.get("query"))}


async def _judge(state: ClaimState) -> None:
    await state["inquiry"].judge(state["found"])


async def _decide(state: ClaimState) -> ClaimState:
    return {"decision": await asyncio.to_thread(state["inquiry"].decide)}


async def _consult(state: ClaimState) -> ClaimState:
    await state["inquiry"].consult()
    return await _decide(state)


def _after_deciding(state: ClaimState) -> str:
    if state["decision"].verdict is not Verdict.UNVERIFIED:
        return END
    return "rewrite" if state.get("rewrites", 0) < QUERIES else "consult"


@cache
def claim_graph() -> CompiledStateGraph[ClaimState, Workshop, ClaimState, ClaimState]:
    graph = StateGraph(ClaimState, context_schema=Workshop)
    graph.add_sequence(
        [("rewrite", _rewrite), ("retrieve", _retrieve), ("judge", _judge), ("decide", _decide)]
    )
    graph.add_node("tool", _use_tool)
    graph.add_node("consult", _consult)
    graph.add_edge(START, "tool")
    graph.add_conditional_edges("tool", _first_search, ["retrieve", "rewrite", END])
    graph.add_conditional_edges("decide", _after_deciding, ["rewrite", "consult", END])
    return graph.compile(name="claim", checkpointer=False)


async def check_claim(inquiry: Inquiry, workshop: Workshop) -> ClaimResult:
    """Run the graph. A failure becomes this claim's error, and leaves the other claims alone."""
    claim = dict(inquiry.claim)
    if not is_english(inquiry.claim.text):
        reason = "Not checked: the models know only English."
        return ClaimResult(**claim, skipped=SkipReason.LANGUAGE, reason=reason)
    try:
        async with workshop.slots:
            state = await claim_graph().ainvoke(ClaimState(inquiry=inquiry), context=workshop)
        return inquiry.result(state["decision"])
    except CheckError as error:
        return ClaimResult(**claim, error=str(error))
    except Exception as error:  # One claim that trips a fault of ours must not cost the user the rest.
        return ClaimResult(**claim, error=f"Corrobora failed on this claim: {error!r}")
