"""Calls with their stated results, in doctests, assertions, comments and prose."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

from corrobora.logic.code.values import NOT_A_VALUE, literal_call, value_of

_LONGEST = 2000
_MOST_TRIES = 40
# What may stand before a call on its line. Anything else makes it part of a larger expression.
_LEAD = re.compile(
    r"(?:^[\s#*•-]*(?:\d+[.)] )?|(?P<prompt>>>>) ?|\bassert |(?<=[A-Za-z\d]):\s+|(?<=[A-Za-z][,.]) +"
    r"|\b(?:example|instance|so|calling|call|then|thus)\s+|(?<![\w)])`)(?P<prints>print\()?$",
    re.IGNORECASE,
)
_UNSURE = re.compile(
    r"\b(?:if|elif|while|not|return|unless|expect|suppose|might|would|instead)\b|n['’]t", re.IGNORECASE
)
_SAYS = (
    r"(?:(?:should|will|must) (?:return|print|give|output|be)|returns?|gives|prints|outputs?|yields"
    r"|evaluates to|expected(?: output| result)?|result)\b:?"
)
_LINK = re.compile(rf"`? *(?:(?:# *)?(?:={{0,2}}>|-+>|[→➞⇒]|==?|{_SAYS})|(?P<comment>#)) *`?", re.IGNORECASE)
_NEXT_LINE = re.compile(r" *\r?\n[ \t]*(?!>>>)(?=\S)")
_VALUE_END = re.compile(
    r"""[.;`]?\s*(?:$|#|\"\"\"|''')|`|, ?f?["'][A-Za-z{]|[.,] (?=[A-Za-z]{2})| (?:because|since|as) """
)


@dataclass(frozen=True)
class Example:
    call: str
    stated: str
    """A literal, or for a printed value any text."""
    start: int


def find_examples(text: str, name: str) -> Iterator[Example]:
    for opening in re.finditer(rf"(?<![\w.]){re.escape(name)}\(", text):
        before = text[max(0, opening.start() - 200) : opening.start()].rpartition("\n")[2]
        lead = _LEAD.search(before)
        if lead and not _UNSURE.search(before) and (example := _example(text, opening.start(), name, lead)):
            yield example


def _example(text: str, start: int, name: str, lead: re.Match[str]) -> Example | None:
    window = text[start : start + _LONGEST]
    for closing in list(re.finditer(r"\)", window))[:_MOST_TRIES]:
        if call := literal_call(window[: closing.end()], name):
            rest = window[closing.end() :]
            if lead["prints"] and not rest.startswith(")"):
                return None
            stated = _stated(rest[bool(lead["prints"]) :], lead)
            # A backslash means one thing in a docstring and another in prose.
            if stated is None or "\\" in window[: closing.end()] + stated:
                return None
            return Example(ast.unparse(call), stated, start)
    return None


def _stated(rest: str, lead: re.Match[str]) -> str | None:
    below = _NEXT_LINE.match(rest, len(rest.partition("\n")[0].rstrip()) if _is_remark(rest) else 0)
    link = below if lead["prompt"] and below else _LINK.match(rest)
    if not link:
        return None
    line = rest[link.end() :].partition("\n")[0].rstrip()
    # A bare comment may be any remark, so it counts only when it is a value and nothing else.
    is_bare = link is below or link["comment"]
    ends = [len(line)] if is_bare else [end.start() for end in _VALUE_END.finditer(line)][:_MOST_TRIES]
    found = next((line[:end] for end in ends if value_of(line[:end].strip()) is not NOT_A_VALUE), None)
    return found and found.strip()


def _is_remark(rest: str) -> bool:
    return rest.lstrip(" ").startswith("#")
