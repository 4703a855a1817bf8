"""Find the final answer in what a model wrote. It is parsed, never run."""

import json
import re
from typing import Any

from pydantic import ValidationError

_THINKING_END = re.compile(r"</(?:think|thinking|thought|reasoning)>|\[/THINK\]", re.I)
_THINKING_START = re.compile(r"\s*(?:<(?:think|thinking|thought|reasoning)>|\[THINK\])", re.I)
_FENCED = re.compile(r"^```\w*[ \t]*\r?\n(.*?)^```", re.S | re.M)


def final_text(reply: str) -> str:
    """Without the thinking before it, which may hold a draft answer. Raises ValueError."""
    text = reply if reply.lstrip().startswith("{") and _is_json(reply) else _THINKING_END.split(reply)[-1]
    if _THINKING_START.match(text):
        raise ValueError("the reply ends within its thinking")
    if not text.strip():
        raise ValueError("the reply is empty")
    return text.strip()


def final_json(reply: str) -> Any:
    """One JSON object, perhaps in a fence or among words. Two objects are no answer. Raises ValueError."""
    text = final_text(reply)
    if len(fenced := _FENCED.findall(text)) == 1:
        text = fenced[0]
    text = text[text.find("{") : text.rfind("}") + 1]
    if not _is_json(text):
        raise ValueError("the reply is not one JSON object")
    return json.loads(text)


def problem_in(error: ValueError) -> str:
    """Never the model's own words."""
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors()[0]
    return f"{'.'.join(map(str, first['loc'])) or 'the reply'}: {first['msg']}"


def _is_json(text: str) -> bool:
    try:
        # A lone surrogate is valid JSON, but could not be written to a report.
        json.dumps(json.loads(text), ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        return False
    return True
