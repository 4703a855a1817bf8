import asyncio
import threading

import pytest
from langchain_core.language_models import FakeListChatModel
from support.llm import FakeLLM, Raw, Status

from corrobora import Checker, CheckError, FatalError, Settings, UsageError
from corrobora.budget import metered
from corrobora.errors import BudgetError
from corrobora.models.llm import LLM, Image
from corrobora.models.llm.openai_chat import OpenAIChat
from corrobora.prompts import Prompt
from corrobora.prompts.rewrite import REWRITE, Search, UnsettledClaim
from corrobora.settings.llm import LLMSettings
from corrobora.tools.cache import Cache

ALONE = Prompt("rewrite", UnsettledClaim, Search, shared_by=2)
GOOD = '{"answers": [{"id": 1, "question": "final", "keywords": []}]}'
DRAFT = GOOD.replace("final", "draft")
PRICES = {"input_price": 2.0, "output_price": 10.0}


@pytest.fixture
def server():
    with FakeLLM() as server:
        server.on("rewrite", lambda item: {"question": item["claim"] + "?", "keywords": []})
        yield server


@pytest.fixture
def client(server, tmp_path):
    def client(model=None, **settings):
        return LLM(server.settings(**settings), Cache(tmp_path / "cache", 60), model=model)

    return client


def run(llm, *rounds, prompt=REWRITE, **options):
    """Asks each round's claims at once. Gives the questions or errors, and the usage."""

    async def ask(claim):
        try:
            return (await llm.ask(prompt, UnsettledClaim(claim=claim, tried=[]), **options)).question
        except (CheckError, FatalError) as error:
            return error

    async def all_rounds():
        with metered() as meter:
            answers = [answer for claims in rounds for answer in await asyncio.gather(*map(ask, claims))]
        await llm.aclose()
        return answers, meter.usage

    return asyncio.run(all_rounds())


def refusal(code, message, **headers):
    return Status(code, {"error": {"message": message}}, headers)


def test_concurrent_questions_share_a_call_and_are_cached_one_by_one(server, client):
    answers, usage = run(client(**PRICES), "abca")
    assert answers == ["a?", "b?", "c?", "a?"]
    assert (usage.llm_calls, usage.input_tokens) == (1, len(server.calls[0].text) // 4)
    assert usage.dollars == pytest.approx((usage.input_tokens * 2 + usage.output_tokens * 10) / 1e6, abs=1e-8)

    assert run(client(), "cb")[1].llm_calls == 0
    assert run(client(), "bd")[0] == ["b?", "d?"]
    assert [item["claim"] for item in server.asked("rewrite")] == list("abcd")


def test_a_question_waits_for_a_claim_that_is_still_at_work(server, client):
    llm = client()

    async def claim(text, work_seconds):
        with llm.sharing_calls():
            await asyncio.sleep(work_seconds)
            return await llm.ask(REWRITE, UnsettledClaim(claim=text, tried=[]))

    async def both():
        await asyncio.gather(claim("quick", 0), claim("slow", 0.4))
        await llm.aclose()

    asyncio.run(both())
    assert [len(call.items) for call in server.calls] == [2]


def test_independent_calls_run_at_the_same_time(server, client):
    all_there = threading.Barrier(3, timeout=20)
    server.intercept = lambda call: None if len(server.calls) == 1 else all_there.wait() and None
    answers, _ = run(client(retries=0), "z", "abcdef", prompt=ALONE)
    assert answers == [f"{claim}?" for claim in "zabcdef"]


@pytest.mark.parametrize(
    "reply",
    [
        f"```json\n{GOOD}\n```",
        f"Here you are: {GOOD} Anything else?",
        f"<think>{DRAFT}</think>\n{GOOD}",
        f"Perhaps {DRAFT}</think>\n```\n{GOOD}\n```",
    ],
)
def test_the_final_answer_is_found(server, client, reply):
    server.script(Raw(reply))
    assert run(client(), "a")[0] == ["final"]


@pytest.mark.parametrize(
    "reply",
    [
        Raw(None),
        Raw(""),
        Raw(f"<think>{DRAFT}"),
        Raw(f"<think>{DRAFT}</think>"),
        Raw(f"{DRAFT} or {GOOD}"),
        Raw(GOOD.replace("1", "7")),
        Raw(GOOD[:30], "length"),
        Status(500),
        Status(200, "<html>Sign in</html>"),
        Status(200, {"error": "overloaded"}),
    ],
)
def test_a_bad_reply_is_an_error_and_is_not_cached(server, client, reply):
    server.intercept = lambda call: reply
    [error], usage = run(client(retries=0), "a")
    assert isinstance(error, CheckError)
    assert usage.llm_calls == len(server.calls) <= 2
    server.intercept = lambda call: None
    assert run(client(), "a")[0] == ["a?"]


@pytest.mark.parametrize("first", [Raw("I would search for it."), Status(503), refusal(429, "Slow down.")])
def test_a_passing_fault_costs_one_more_call(server, client, first):
    server.script(first)
    answers, usage = run(client(), "a")
    assert (answers, usage.llm_calls) == (["a?"], 2)


def test_a_missing_answer_fails_only_its_own_question(server, client):
    server.script(Raw(GOOD))
    (first, second), _ = run(client(), "ab")
    assert first == "final"
    assert isinstance(second, CheckError)


def test_a_rejected_schema_is_stepped_down_once_and_remembered(server, client):
    def kind(call):
        return call.body["response_format"]["type"]

    server.intercept = lambda call: refusal(400, "unsupported") if kind(call) == "json_schema" else None
    assert run(client(), "abcd", "e", prompt=ALONE)[0] == [f"{claim}?" for claim in "abcde"]
    assert list(map(kind, server.calls)) == ["json_schema"] + 3 * ["json_object"]


def test_one_refused_request_does_not_cost_the_others_their_schema(server, client):
    server.script(*3 * [refusal(400, "content filtered")])
    (error, answer), _ = run(client(), "a", "b")
    assert "content filtered" in str(error)
    assert (answer, server.calls[-1].body["response_format"]["type"]) == ("b?", "json_schema")


def test_fields_that_a_reasoning_model_refuses_are_left_out(server, client):
    server.intercept = lambda call: next(
        (
            refusal(400, f"Unsupported: '{name}'")
            for name in ("max_tokens", "temperature")
            if name in call.body
        ),
        None,
    )
    assert run(client(), "a")[0] == ["a?"]
    assert set(server.calls[-1].body) == {"model", "messages", "max_completion_tokens", "response_format"}


@pytest.mark.parametrize("cut", [Raw(GOOD, prompt_tokens=50), refusal(400, "maximum context length is 4096")])
def test_a_prompt_that_is_cut_is_shrunk_or_is_an_error(server, client, cut):
    server.intercept = lambda call: cut if len(call.items) > 1 or call.items[0]["claim"] == "c" else None
    (*answers, error), _ = run(client(), "abc")
    assert answers == ["a?", "b?"]
    assert "context" in str(error)


def test_a_model_that_rambles_is_not_asked_item_by_item(server, client):
    server.intercept = lambda call: Raw("and so on", "length")
    errors, usage = run(client(), map(str, range(20)))
    assert all("reply_tokens" in str(error) for error in errors)
    assert usage.llm_calls == 7


@pytest.mark.parametrize(
    ("reply", "remedy"),
    [
        (refusal(401, "Incorrect key: sk-secret"), "CORROBORA_LLM__KEY"),
        (Status(400, [{"error": {"message": "API key not valid."}}]), "CORROBORA_LLM__KEY"),
        (Status(429, {"error": {"code": "insufficient_quota"}}), "Add credit"),
        (refusal(400, "Your credit balance is too low"), "Add credit"),
        (refusal(404, "model not found"), "name"),
        (refusal(307, "moved", Location="/elsewhere"), "URL"),
    ],
)
def test_a_bad_key_or_spent_quota_stops_everything_after_one_call(server, client, reply, remedy):
    server.intercept = lambda call: reply
    errors, _ = run(client(key="sk-secret"), "abcdef", prompt=ALONE)
    assert all(isinstance(error, FatalError) and remedy in str(error) for error in errors)
    assert "sk-secret" not in str(errors[0])
    assert len(server.calls) == 1


@pytest.mark.parametrize(
    ("limit", "spent"),
    [
        ({"max_calls": 3}, lambda usage: usage.llm_calls),
        ({"max_tokens": 3000}, lambda usage: usage.input_tokens + usage.output_tokens),
        ({"max_dollars": 0.007}, lambda usage: usage.dollars),
    ],
)
def test_limits_hold_when_calls_are_concurrent(server, client, limit, spent):
    answers, usage = run(client(reply_tokens=100, **PRICES, **limit), map(str, range(40)), prompt=ALONE)
    assert spent(usage) <= next(iter(limit.values()))
    assert usage.llm_calls == len(server.calls) >= 3
    assert sum(isinstance(answer, BudgetError) for answer in answers) == 40 - 2 * len(server.calls) > 0


def test_a_money_limit_needs_prices(client):
    with pytest.raises(UsageError, match="input_price"):
        client(max_dollars=1)


def test_samples_and_pictures_are_cached_apart(server, client):
    for options in 2 * [{"temperature": 1, "seed": 1}, {"temperature": 1, "seed": 2}, {}]:
        run(client(), "a", **options)
    run(client(), "a", images=[Image(b"abc", "image/png")])
    assert [call.body.get("seed") for call in server.calls] == [1, 2, None, None]
    assert server.calls[-1].images == ["data:image/png;base64,YWJj"]


@pytest.mark.parametrize("model", ["fake", "openai:gpt", "anthropic:claude", "ollama:qwen3:8b"])
def test_no_providers_key_goes_to_another_url(server, tmp_path, monkeypatch, model):
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_ADMIN_KEY", "ANTHROPIC_API_KEY"):
        monkeypatch.setenv(name, "secret")
    run(LLM(server.settings(model=model), Cache(tmp_path, 0)), "a")
    assert "secret" not in str(server.calls[0].headers)
    assert server.calls[0].body["model"] == model.split(":", 1)[-1]


def test_a_key_stays_with_its_own_url(server, client):
    run(client(key="mine"), "a")
    assert server.calls[0].headers["Authorization"] == "Bearer mine"

    with FakeLLM() as other:
        checker = Checker(llm_url=other.url, settings=Settings(llm=server.settings(key="mine")))
        run(checker.workshop.llm, "a")
    assert "mine" not in str(other.calls[0].headers)


def test_a_key_in_the_environment_is_not_consent(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "secret")
    assert Checker().workshop.llm is None


@pytest.mark.parametrize(
    ("model", "remedy"),
    [("llama3:8b", "--llm-url"), ("openai:", "provider:model"), ("gemini:x", "GEMINI_API_KEY")],
)
def test_an_incomplete_name_is_a_usage_error(monkeypatch, model, remedy):
    monkeypatch.setenv("OPENAI_API_KEY", "secret")
    monkeypatch.delenv("GEMINI_API_KEY", raising=False)
    with pytest.raises(UsageError, match=remedy):
        OpenAIChat(LLMSettings(model=model, key="for another server"))


def test_langchain_models_answer_and_do_not_share_a_cache(client):
    assert run(client(FakeListChatModel(responses=["no JSON", GOOD])), "a")[0] == ["final"]
    assert run(client(FakeListChatModel(responses=[DRAFT])), "a")[0] == ["draft"]
    with pytest.raises(UsageError, match="LangChain"):
        client(object())


class Wordy(FakeListChatModel):
    max_tokens: int | None = None

    def _call(self, *_, **__):
        return GOOD.replace("final", str(self.max_tokens))


@pytest.mark.parametrize(
    ("own", "limit", "length"), [(None, None, None), (None, 50_000, 99), (700, 50_000, 99), (70, 50_000, 70)]
)
def test_a_limit_gives_a_langchain_model_a_reply_length(client, own, limit, length):
    llm = client(Wordy(responses=[], max_tokens=own), max_tokens=limit, reply_tokens=99)
    assert run(llm, "a")[0] == [str(length)]


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "0.0.0.0"])
def test_a_server_on_this_machine_is_not_reached_through_a_proxy(server, tmp_path, monkeypatch, host):
    with FakeLLM() as proxy:
        monkeypatch.setenv("http_proxy", proxy.settings().url.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", "example.org")
        settings = server.settings()
        settings = settings.model_copy(update={"url": settings.url.replace("127.0.0.1", host)})
        assert run(LLM(settings, Cache(tmp_path / "cache", 60)), "a")[0] == ["a?"]
        assert not proxy.calls


def test_a_user_can_replace_a_template(server, client, tmp_path):
    folder = tmp_path / "prompts"
    folder.mkdir()
    run(client(), ["$items\nNew orders"])
    (folder / "rewrite.txt").write_text("Search in Welsh.\n$items\n")
    assert run(client(prompts=folder), ["$items\nNew orders"])[0] == ["$items\nNew orders?"]
    assert "Search in Welsh." in server.calls[1].text
    assert "\nNew orders" not in server.calls[1].text

    (folder / "rewrite.txt").write_text("$claims")
    with pytest.raises(UsageError, match=r"\$items"):
        client(prompts=folder)
    (folder / "rewrite.txt").rename(folder / "rewriter.txt")
    with pytest.raises(UsageError, match="replaces no prompt"):
        client(prompts=folder)
