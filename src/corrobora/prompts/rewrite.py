"""Reword a search, as in FacTool (Chern et al. 2023) and Rewrite-Retrieve-Read (Ma et al. 2023)."""

from pydantic import BaseModel

from corrobora.prompts.templates import Prompt


class UnsettledClaim(BaseModel):
    claim: str
    tried: list[str]


class Search(BaseModel):
    question: str
    keywords: list[str]


REWRITE = Prompt("rewrite", UnsettledClaim, Search, shared_by=24)
