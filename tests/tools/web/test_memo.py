import asyncio

from corrobora.documents import Document
from corrobora.tools.cache import Cache
from corrobora.tools.web.memo import Memo


async def two_callers_of_one_load(folder):
    memo = Memo(Cache(folder, 60))
    started, finish = asyncio.Event(), asyncio.Event()

    async def load():
        started.set()
        await finish.wait()
        return Document(text="loaded")

    callers = [asyncio.create_task(memo.get("key", Document, load)) for _ in range(2)]
    await started.wait()
    return memo, callers, finish


def test_a_cancelled_caller_leaves_the_request_to_the_others(tmp_path):
    async def run():
        _, (first, second), finish = await two_callers_of_one_load(tmp_path)
        first.cancel()
        await asyncio.wait([first])
        finish.set()
        return await second

    assert asyncio.run(run()).text == "loaded"


def test_closing_stops_what_is_in_flight(tmp_path):
    async def run():
        memo, callers, finish = await two_callers_of_one_load(tmp_path)
        await memo.aclose()
        finish.set()
        await asyncio.wait(callers)
        return [caller.cancelled() for caller in callers]

    assert asyncio.run(run()) == [True, True]
