"""Compiled graphs to use as nodes of one's own LangGraph.

Our own graphs hold open indexes in their state, and run on one event loop. These hand the work over
to them, and keep only JSON in the caller's state, which any checkpointer can store and load.
"""

from typing import Any, NotRequired, TypedDict

from langchain_core.runnables import RunnableLambda
from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from corrobora.checker import Checker
from corrobora.errors import UsageError


class ArticleInput(TypedDict):
    text: str
    date: NotRequired[str | None]


class ArticleOutput(TypedDict):
    report: dict[str, Any]
    """`Report.model_validate` makes an object of it."""


class ClaimInput(TypedDict):
    claim: str
    date: NotRequired[str | None]
    evidence: NotRequired[list[str | dict[str, Any]] | None]


class ClaimOutput(TypedDict):
    result: dict[str, Any]
    """`ClaimResult.model_validate` makes an object of it."""


def check_graph(checker: Checker) -> CompiledStateGraph[Any, None, ArticleInput, ArticleOutput]:
    """Reads `text` and `date`, and writes `report`."""

    def check(state: ArticleInput) -> ArticleOutput:
        return {"report": checker.check(**_arguments(state, "text")).model_dump(mode="json")}

    async def acheck(state: ArticleInput) -> ArticleOutput:
        return {"report": (await checker.acheck(**_arguments(state, "text"))).model_dump(mode="json")}

    return _compiled("check", RunnableLambda(check, acheck), ArticleInput, ArticleOutput)


def verify_graph(checker: Checker) -> CompiledStateGraph[Any, None, ClaimInput, ClaimOutput]:
    """Reads `claim`, `date` and `evidence`, and writes `result`."""

    def verify(state: ClaimInput) -> ClaimOutput:
        return {"result": checker.verify(**_arguments(state, "claim")).model_dump(mode="json")}

    async def averify(state: ClaimInput) -> ClaimOutput:
        return {"result": (await checker.averify(**_arguments(state, "claim"))).model_dump(mode="json")}

    return _compiled("verify", RunnableLambda(verify, averify), ClaimInput, ClaimOutput)


def _arguments(state: ArticleInput | ClaimInput, needed: str) -> dict[str, Any]:
    if not isinstance(state.get(needed), str):
        raise UsageError(f"The graph's state needs the key `{needed}`, holding a string.")
    return dict(state)


def _compiled(
    name: str, node: RunnableLambda[Any, Any], reads: type[Any], writes: type[Any]
) -> CompiledStateGraph[Any, None, Any, Any]:
    # Only the result goes out: keys handed back would pass through the caller's reducers a second time.
    graph = StateGraph(reads, output_schema=writes)
    graph.add_node(name, node)
    graph.add_edge(START, name)
    return graph.compile(name=f"corrobora_{name}")
