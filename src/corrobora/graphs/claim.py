"""The claim graph: search, read and decide, and search otherwise while nothing settles the claim."""

import asyncio
from functools import cache
from typing import Literal, TypedDict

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
    found: Retrieved
    decision: Decision


def _first_step(state: ClaimState) -> Literal["retrieve", "rewrite"]:
    inquiry = state["inquiry"]
    return "retrieve" if inquiry.claim.links and inquiry.places.web else "rewrite"


async def _rewrite(state: ClaimState, runtime: Runtime[Workshop]) -> ClaimState:
    inquiry = state["inquiry"]
    return {
        "query": await runtime.context.rewriter.rewrite(inquiry.claim.text, inquiry.queries, inquiry.readings)
    }


async def _retrieve(state: ClaimState) -> ClaimState:
    return {"found": await state["inquiry"].retrieve(state.get("query"))}


async def _judge(state: ClaimState) -> None:
    await state["inquiry"].judge(state["found"])


async def _decide(state: ClaimState) -> ClaimState:
    return {"decision": await asyncio.to_thread(state["inquiry"].decide)}


def _after_deciding(state: ClaimState) -> str:
    unsettled = state["decision"].verdict is Verdict.UNVERIFIED
    return "rewrite" if unsettled and len(state["inquiry"].queries) < QUERIES else END


@cache
def claim_graph() -> CompiledStateGraph[ClaimState, Workshop, ClaimState, ClaimState]:
    graph = StateGraph(ClaimState, context_schema=Workshop)
    graph.add_sequence(
        [("rewrite", _rewrite), ("retrieve", _retrieve), ("judge", _judge), ("decide", _decide)]
    )
    graph.add_conditional_edges(START, _first_step)
    graph.add_conditional_edges("decide", _after_deciding, ["rewrite", END])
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
