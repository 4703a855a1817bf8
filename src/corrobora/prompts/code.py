"""Prompts of the code tool. Neither shows the model the code that is being checked."""

from pydantic import BaseModel

from corrobora.prompts.templates import Prompt


class Task(BaseModel):
    signature: str
    description: str


class Approach(Task):
    approach: str


class Calls(BaseModel):
    calls: list[str]


class Solution(BaseModel):
    code: str


CODE_INPUTS = Prompt("code_inputs", Task, Calls)
CODE_SOLUTION = Prompt("code_solution", Approach, Solution)
