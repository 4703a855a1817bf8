"""Weigh passages against a claim, citing them by id."""

import datetime as dt
from typing import Literal

from pydantic import BaseModel

from corrobora.prompts.templates import Prompt


class ShownPassage(BaseModel):
    id: str
    source: str | None
    date: dt.date | None
    text: str


class Case(BaseModel):
    claim: str
    made_on: dt.date | None
    passages: list[ShownPassage]


class Citation(BaseModel):
    passage: str
    quote: str


class Judgement(BaseModel):
    citations: list[Citation]
    stance: Literal["supports", "refutes", "neither"]


JUDGE = Prompt("judge", Case, Judgement, shared_by=10)
