"""Write programs for a complex claim, as in ProgramFC (Pan et al. 2023)."""

from pydantic import BaseModel

from corrobora.prompts.templates import Prompt


class ComplexClaim(BaseModel):
    claim: str
    programs: int


class Programs(BaseModel):
    programs: list[str]


PLAN = Prompt("plan", ComplexClaim, Programs, shared_by=12)
