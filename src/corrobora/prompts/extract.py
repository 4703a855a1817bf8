"""Split a sentence into claims that stand alone, as in FacTool (Chern et al. 2023)."""

from pydantic import BaseModel, Field

from corrobora.prompts.templates import Prompt

TOOLS = ("arithmetic", "citations")


class Sentence(BaseModel):
    before: str
    sentence: str


class StatedClaim(BaseModel):
    text: str
    tool: str | None = None


class StatedClaims(BaseModel):
    claims: list[StatedClaim] = Field(max_length=12)


EXTRACT = Prompt("extract", Sentence, StatedClaims, shared_by=20)
