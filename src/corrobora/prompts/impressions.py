"""TELLER's questions about a whole text (Liu et al. 2024), less those that ask for a model's memory."""

from typing import Literal

from pydantic import BaseModel

from corrobora.prompts.templates import Prompt


class NumberedText(BaseModel):
    sentences: dict[int, str]


class Answer(BaseModel):
    sentence: int | None = None
    answer: Literal["yes", "no", "unsure"]


class Answers(BaseModel):
    missing_context: Answer
    slanted_context: Answer
    misleading_omission: Answer
    improper_intent: Answer


IMPRESSIONS = Prompt("impressions", NumberedText, Answers)
