import asyncio
import os
import sys

import pytest
from mcp import Client, StdioServerParameters
from support.web import FakeWeb
from typer.testing import CliRunner

from corrobora import Checker, ClaimResult, Report, Settings, UsageError
from corrobora.cli.main import app
from corrobora.integrations.mcp import mcp_server
from corrobora.settings import ModelSettings

FALSE = "The Orla dam opened in 2011."


def call(server, tool, **arguments):
    async def talk():
        async with Client(server) as client:
            return await client.call_tool(tool, arguments)

    return asyncio.run(talk())


def refusal(server, tool, **arguments):
    answer = call(server, tool, **arguments)
    assert answer.is_error
    return answer.content[0].text


@pytest.fixture
def server(checker, desk):
    return mcp_server(checker, [desk / "drafts"])


def test_a_caller_can_choose_what_is_checked_but_not_where_to_look(server):
    async def listed():
        async with Client(server) as client:
            return (await client.list_tools()).tools

    tools = asyncio.run(listed())
    assert {tool.name: list(tool.input_schema["properties"]) for tool in tools} == {
        "verify_claim": ["claim", "date", "evidence"],
        "check_article": ["text", "path", "url", "date"],
    }
    assert all(tool.description and tool.output_schema and tool.annotations.read_only_hint for tool in tools)


def test_a_claim_comes_back_in_words_and_as_json(server):
    answer = call(server, "verify_claim", claim=FALSE, evidence=[], date="")
    assert ClaimResult.model_validate(answer.structured_content).verdict == "refuted"
    assert '"The Orla dam opened in 2014."' in answer.content[0].text


def test_an_article_is_found_by_a_name_within_a_folder(server):
    report = Report.model_validate(call(server, "check_article", path="dam.md").structured_content)
    assert [claim.verdict for claim in report.claims] == ["refuted"]


def test_no_path_leads_out_of_the_folders(server, desk):
    safe = desk / "drafts-private/safe.md"
    (desk / "drafts/link.md").symlink_to(safe)
    (desk / "drafts/door").symlink_to(safe.parent)
    (desk / "drafts/loop.md").symlink_to("loop.md")
    os.mkfifo(desk / "drafts/pipe.md")
    outside = [str(safe), "../drafts-private/safe.md", "link.md", "door/safe.md", safe.as_uri()]
    for path in [*outside, ".notes", "missing.md", "loop.md", "pipe.md", ".", "a\0.md", "a" * 5000]:
        assert "no such file in the folders" in refusal(server, "check_article", path=path)


def test_a_link_out_of_the_sources_is_refused_unless_its_target_is_named(server, desk):
    (desk / "archive/more").symlink_to(desk / "drafts-private")
    assert "more/safe.md: a link leads out" in refusal(server, "verify_claim", claim="The safe holds gold.")
    assert "a link leads out" in refusal(server, "check_article", text="The safe holds gold.")
    with Checker([desk / "archive", desk / "drafts-private"]) as wider:
        assert not call(mcp_server(wider), "check_article", text="What a lovely morning!").is_error


def test_a_url_is_read_only_with_the_web_on_and_never_at_a_private_address(server):
    with FakeWeb() as web:
        url = web.add_page("/morning", "What a lovely morning! How wonderful it all looks!", "Morning")
        assert "The web is off" in refusal(server, "check_article", url=url)
        with Checker(web=True, settings=Settings(search=web.settings(private_hosts=[]))) as checker:
            assert "private address" in refusal(mcp_server(checker), "check_article", url=url)
            assert "not an http" in refusal(mcp_server(checker), "check_article", url="dam.md")
        assert web.requests() == []
        with Checker(web=True, settings=Settings(search=web.settings())) as checker:
            report = call(mcp_server(checker), "check_article", url=url).structured_content
        assert report["article"]["url"] == url


@pytest.mark.parametrize(
    ("tool", "arguments", "cause"),
    [
        ("verify_claim", {"claim": " "}, "empty"),
        ("verify_claim", {"claim": FALSE, "date": "someday"}, "someday"),
        ("check_article", {}, "exactly one"),
        ("check_article", {"text": FALSE, "path": "dam.md"}, "exactly one"),
    ],
)
def test_a_bad_call_is_told_the_cause(server, tool, arguments, cause):
    assert cause in refusal(server, tool, **arguments)


def test_a_failed_check_is_an_error_and_no_verdict(desk):
    broken = Settings(models=ModelSettings(nli=str(desk / "drafts")))
    with Checker(desk / "archive", settings=broken) as checker:
        assert "no verdict" in refusal(mcp_server(checker), "verify_claim", claim=FALSE)


def test_without_the_extra_the_install_command_is_named(monkeypatch):
    monkeypatch.delitem(sys.modules, "corrobora.integrations.mcp")
    monkeypatch.setitem(sys.modules, "mcp.server.mcpserver", None)
    with pytest.raises(UsageError, match=r"pip install '\.\[mcp\]'"):
        import corrobora.integrations.mcp  # noqa: F401


def test_a_mistyped_folder_stops_the_command(desk):
    result = CliRunner().invoke(app, ["mcp", str(desk / "drfats")])
    assert (result.exit_code, result.stdout) == (2, "")
    assert "drfats: no such folder" in result.stderr


def test_the_command_serves_over_stdio_and_only_its_option_turns_the_web_on(desk, caplog):
    async def talk(command, url):
        async with Client(command) as client:
            checked = await client.call_tool("check_article", {"path": "dam.md"})
            return checked, await client.call_tool("check_article", {"url": url})

    with FakeWeb() as web:
        command = StdioServerParameters(
            command=sys.executable,
            args=["-m", "corrobora", "mcp", "drafts", "--sources", "archive"],
            cwd=desk,
            env={**os.environ, **web.environment(), "CORROBORA_WEB": "true"},
        )
        checked, fetched = asyncio.run(talk(command, web.add_page("/dam", FALSE)))
        assert web.requests() == []
    assert checked.structured_content["summary"]["refuted"] == 1
    assert "The web is off" in fetched.content[0].text
    # The client logs every line of output that is no message.
    assert not [record for record in caplog.records if record.name.startswith("mcp")]
