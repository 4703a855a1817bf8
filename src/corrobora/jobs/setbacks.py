"""Tell from a step's messages whether waiting will help."""

import re

_RATE_LIMIT = re.compile(r"HTTP 429|rate.?limit|limiting or blocking", re.I)
_OUTAGE = re.compile(r"trying again later|failed: (?:HTTP (?:408|409|5\d\d)|cannot reach|no answer within)")


def is_rate_limit(*messages: str | None) -> bool:
    # A spent quota is a 429 too, and is marked as hopeless.
    return any(_RATE_LIMIT.search(text) and "will not help" not in text for text in messages if text)


def may_pass(*messages: str | None) -> bool:
    return is_rate_limit(*messages) or any(_OUTAGE.search(text) for text in messages if text)
