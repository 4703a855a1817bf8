"""LEMMA's steps: a first look, the decision to search, the filter, and the refined verdict."""

import datetime as dt
from typing import Literal

from pydantic import BaseModel

from corrobora.prompts.judge import Citation, ShownPassage
from corrobora.prompts.templates import Prompt

Category = Literal[
    "true", "satire", "misleading content", "text-image contradiction", "manipulated content", "unverified"
]


class Post(BaseModel):
    caption: str
    made_on: dt.date


class Look(BaseModel):
    shows: str
    reasoning: str
    category: Category


class LookedAt(Post):
    look: Look


class Search(BaseModel):
    needs_evidence: bool
    headline: str
    queries: list[str]


class Found(LookedAt):
    passages: list[ShownPassage]


class Kept(BaseModel):
    relevant: list[str]


class Refined(BaseModel):
    citations: list[Citation]
    reasoning: str
    category: Category


LOOK = Prompt("picture_look", Post, Look)
SEARCH = Prompt("picture_search", LookedAt, Search)
FILTER = Prompt("picture_filter", Found, Kept)
REFINE = Prompt("picture_refine", Found, Refined)
