from support.llm import citing

TOWNS = ["Orla", "Brede", "Skarn", "Tolvey", "Halvik", "Norby", "Vessa", "Lunde", "Karsk", "Myre"]
FACTS = [
    "The {} dam opened in 2014.",
    "The mayor of {} owns a bakery.",
    "The {} ferry carries 600 passengers and runs on batteries.",
    "The company that built the {} bridge employs 410 people.",
    "The {} library is older than the town hall.",
]
CLAIMS = [fact.format(town) for fact, town in zip(2 * FACTS, TOWNS, strict=True)]
ARTICLE = "\n\n".join(f"{claim} Who would have thought so?" for claim in CLAIMS)
SOURCES = [f"Records show this. {claim}" for claim in CLAIMS]


def test_ten_unsettled_claims_take_at_most_ten_calls_and_a_rerun_none(server, checker):
    server.on("judge", citing("supports"))
    report = checker(*SOURCES, timid=True).check(text=ARTICLE)
    assert len({claim.span for claim in report.claims}) == len(report.skipped) == 10
    assert len(server.asked("judge")) >= 10
    assert report.usage.llm_calls == len(server.calls) <= 10
    assert report.usage.input_tokens == sum(len(call.text) // 4 for call in server.calls)
    assert report.method.models["llm"] == "fake"

    again = checker(*SOURCES, timid=True).check(text=ARTICLE)
    assert again.usage.llm_calls == 0
    assert again.claims == report.claims
