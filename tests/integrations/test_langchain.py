import asyncio

from langchain_core.messages import AIMessage
from langchain_core.utils.function_calling import convert_to_openai_tool
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode

from corrobora.integrations.langchain import checking_tools


def asking(name, **arguments):
    return {"messages": [AIMessage("", tool_calls=[{"name": name, "args": arguments, "id": "1"}])]}


def agent(tools):
    return StateGraph(MessagesState).add_node("tools", ToolNode(tools)).add_edge(START, "tools").compile()


def test_the_model_is_told_what_each_argument_means(checker):
    verify, check = (convert_to_openai_tool(tool)["function"] for tool in checking_tools(checker))
    assert verify["parameters"]["required"] == ["claim"]
    assert list(check["parameters"]["properties"]) == ["text", "path", "url", "date"]
    for tool in (verify, check):
        assert all(argument["description"] for argument in tool["parameters"]["properties"].values())


def test_an_agent_gets_words_and_the_program_gets_json(checker, desk):
    graph = agent(checking_tools(checker, [desk / "drafts"]))
    claim = graph.invoke(asking("verify_claim", claim="The Orla dam opened in 2011."))["messages"][-1]
    article = asyncio.run(graph.ainvoke(asking("check_article", path="dam.md")))["messages"][-1]
    assert claim.artifact["verdict"] == article.artifact["claims"][0]["verdict"] == "refuted"
    assert all("The Orla dam opened in 2014." in message.content for message in (claim, article))


def test_a_file_outside_the_folders_is_an_error_for_the_model(checker, desk):
    graph = agent(checking_tools(checker))
    message = graph.invoke(asking("check_article", path=str(desk / "drafts/dam.md")))["messages"][-1]
    assert message.status == "error"
    assert "no such file in the folders" in message.content
