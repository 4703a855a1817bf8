import asyncio
import datetime as dt
from email.utils import format_datetime

import pytest

from corrobora.errors import ServiceError
from corrobora.tools.web.failures import BusyError, LockedOutError
from corrobora.tools.web.http import Reply
from corrobora.tools.web.pacing import Pacer, Rate


class Timeline:
    """A pacer on a simulated clock, before a service that raises the given errors and then answers."""

    def __init__(self, *errors, rate=None, pace=1):
        self.time = 0.0
        self.sent = []
        self._errors = list(errors)
        self._pacer = Pacer(rate or Rate(100, 1), pace, now=lambda: self.time, sleep=self._sleep)

    async def _sleep(self, seconds):
        self.time += seconds

    async def _request(self):
        self.sent.append(self.time)
        if self._errors:
            raise self._errors.pop(0)
        return "answer"

    def call(self):
        try:
            return asyncio.run(self._pacer.call(self._request))
        except ServiceError as error:
            return "later" if error.retryable else "never"


@pytest.mark.parametrize("pace", [1, 2])
def test_a_burst_is_free_and_the_rest_keeps_the_rate(pace):
    line = Timeline(rate=Rate(3, 60), pace=pace)
    for _ in range(7):
        line.call()
    assert line.sent == [0] * 3 + [60 * pace] * 3 + [120 * pace]


def test_retries_back_off():
    line = Timeline(BusyError("busy"), BusyError("busy"))
    assert line.call() == "answer"
    assert line.sent == [0, 2, 6]


def test_retry_after_is_kept_at_any_pace():
    line = Timeline(BusyError("busy", 39), pace=0)
    assert line.call() == "answer"
    assert line.sent == [0, 39]


def test_a_long_retry_after_is_kept_without_waiting_for_it():
    line = Timeline(BusyError("busy", 3600))
    assert (line.call(), line.time) == ("later", 0)
    line.time = 3599
    assert (line.call(), line.sent) == ("later", [0])
    line.time = 3601
    assert line.call() == "answer"


def test_after_a_cool_down_one_request_finds_out_whether_the_service_is_back():
    line = Timeline(*[BusyError("busy")] * 4)
    assert [line.call() for _ in range(50)] == ["later"] * 50
    line.time = 100
    assert [line.call(), line.call()] == ["later", "later"]
    line.time = 200
    assert line.call() == "answer"
    assert line.sent == [0, 2, 6, 100, 200]


def test_a_bad_key_is_not_retried_and_a_bad_request_closes_nothing():
    line = Timeline(ServiceError("bad request"), LockedOutError("bad key"))
    assert [line.call() for _ in range(5)] == ["never"] * 5
    assert len(line.sent) == 2


@pytest.mark.parametrize(("value", "seconds"), [("18", 18), ("", 0), ("soon", 0), ("-1", 0), ("nan", 0)])
def test_retry_after_in_seconds(value, seconds):
    assert Reply(429, {"retry-after": value}, b"").retry_after == seconds


def test_retry_after_as_a_date():
    tomorrow = format_datetime(dt.datetime.now(dt.UTC) + dt.timedelta(days=1), usegmt=True)
    assert Reply(429, {"retry-after": tomorrow}, b"").retry_after == pytest.approx(86400, rel=0.1)
